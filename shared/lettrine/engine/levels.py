"""The strengths at which a house bot plays, weakest first."""

from typing import Literal, get_args

Level = Literal["beginner", "casual", "club", "expert", "master"]

LEVELS: tuple[Level, ...] = get_args(Level)
