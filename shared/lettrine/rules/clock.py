"""Time controls. All times are in milliseconds, and are given to the rules, never read by them."""

from typing import Annotated

from msgspec import Meta, Struct

DAY_MS = 24 * 3600 * 1000
OVERTIME_POINTS = 10
"""For each started minute."""
ABANDONED_MS = 3 * DAY_MS
"""With no clock, a player who has been on turn this long can be counted as gone."""


class Clock(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Either a live clock, which has `base_seconds`, or `days_per_turn` alone."""

    base_seconds: Annotated[int, Meta(ge=1, le=86_400)] | None = None
    increment_seconds: Annotated[int, Meta(ge=0, le=3600)] = 0
    overtime_seconds: Annotated[int, Meta(ge=0, le=3600)] = 0
    days_per_turn: Annotated[int, Meta(ge=1, le=30)] | None = None

    def __post_init__(self) -> None:
        live = self.base_seconds or self.increment_seconds or self.overtime_seconds
        if (not self.base_seconds and not self.days_per_turn) or (live and self.days_per_turn):
            raise ValueError("A clock has either `base_seconds`, or `days_per_turn` alone")

    @property
    def initial_ms(self) -> int:
        return (self.base_seconds or 0) * 1000 + (self.days_per_turn or 0) * DAY_MS


def credit_for(clock: Clock, charged_ms: int) -> int:
    """Return what a turn gives back: the increment or, by days, all that it took."""
    return charged_ms if clock.days_per_turn else clock.increment_seconds * 1000


def penalty(remaining_ms: int) -> int:
    """Return the points lost by a player whose clock ends on `remaining_ms`."""
    return OVERTIME_POINTS * max(0, -(remaining_ms // 60_000))
