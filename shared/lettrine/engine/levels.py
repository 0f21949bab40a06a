"""The strengths at which a house bot plays, weakest first."""

from typing import get_args

from lettrine.messages.bots import Level

__all__ = ["LEVELS", "Level"]

LEVELS: tuple[Level, ...] = get_args(Level)
