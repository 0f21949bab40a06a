"""The game of the day: each account has its own room for it, and all of them share a seed."""

from datetime import date, timedelta

from lettrine.messages.ids import derived_id
from lettrine.rules.clock import DAY_MS
from lettrine.rules.duplicate.room import Room

_FIRST_DAY = date(1970, 1, 1)


def day_of(at: int) -> int:
    return at // DAY_MS


def date_of(day: int) -> date:
    return _FIRST_DAY + timedelta(day)


def day_number(calendar_day: date) -> int:
    return (calendar_day - _FIRST_DAY).days


def daily_room(day: int, lexicon: str, player: str) -> str:
    """The id follows from these, which is what leaves an account one try."""
    return derived_id("daily", str(day), lexicon, player)


def is_secret_from(room: Room, viewer: str | None, at: int) -> bool:
    """Tell whether the viewer must have finished their own game of the day to read this room."""
    return room.day_ends_at is not None and at < room.day_ends_at and viewer != room.setup.organiser
