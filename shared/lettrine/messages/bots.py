"""The house's bots. A bot's id says its level, so a log needs nothing more to show one."""

from collections.abc import Sequence
from typing import Literal, get_args

Level = Literal["beginner", "casual", "club", "expert", "master"]

_SUFFIXES = ("", "-2", "-3")
_LEVELS: dict[str, Level] = {
    f"bot-{level}{suffix}": level for level in get_args(Level) for suffix in _SUFFIXES
}


def bot_ids(levels: Sequence[Level]) -> tuple[str, ...]:
    """Return an id for each of up to three bots, even if they are of one level."""
    return tuple(f"bot-{level}{_SUFFIXES[levels[:at].count(level)]}" for at, level in enumerate(levels))


def level_of(player: str) -> Level | None:
    return _LEVELS.get(player)


def bot_name(player: str) -> str:
    _, level, *number = player.split("-")
    return " ".join((level.capitalize(), "bot", *number))
