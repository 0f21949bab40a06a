"""What can be asked of a game. `id` is the turn's own, and `turn` the count that its sender saw."""

from msgspec import Struct

from lettrine.rules.board import Tile
from lettrine.rules.events import AbortReason, EndReason, ForfeitReason


class _Command(Struct, frozen=True, tag_field="type", gc=False):
    pass


class Join(_Command, frozen=True, tag="join"):
    player: str
    nonce: str


class Move(_Command, frozen=True, tag="move"):
    player: str
    id: str
    turn: int
    tiles: tuple[Tile, ...]


class Swap(_Command, frozen=True, tag="swap"):
    player: str
    id: str
    turn: int
    tiles: str


class Skip(_Command, frozen=True, tag="skip"):
    player: str
    id: str
    turn: int


class Challenge(_Command, frozen=True, tag="challenge"):
    """Challenge these words of the last move, or with none, all of them."""

    player: str
    id: str
    turn: int
    words: tuple[str, ...] = ()


class Resign(_Command, frozen=True, tag="resign"):
    player: str
    id: str


ENDED_BY_OPERATOR = "#ended"
"""The id of the resignations by which an operator ends a game. No player can send this one."""


class Abort(_Command, frozen=True, tag="abort"):
    """Call off a game that has not started. `player` is None when the server does it."""

    player: str | None
    reason: AbortReason


class CallOff(_Command, frozen=True, tag="call_off"):
    """End a game in play with no result. `player` is the last of its people to have agreed."""

    player: str


class AcceptWord(_Command, frozen=True, tag="accept_word"):
    """Make a word valid for the rest of the game. `seats` have agreed to it."""

    word: str
    seats: tuple[int, ...]


class Forfeit(_Command, frozen=True, tag="forfeit"):
    """Put out the player on turn. `player` is who claims it, or None for the server."""

    player: str | None
    reason: ForfeitReason


class Credit(_Command, frozen=True, tag="credit"):
    """Give the player on turn back the time of an outage."""

    milliseconds: int


class Start(_Command, frozen=True, tag="start"):
    """Follows the last join."""


class End(_Command, frozen=True, tag="end"):
    """Follows the turn that finishes the game."""

    reason: EndReason


Turn = Move | Swap | Skip | Challenge | Resign
PlayerCommand = Join | Turn | Abort | CallOff | AcceptWord | Forfeit
Command = PlayerCommand | Credit | Start | End
