"""The frames of a player's channel, `WS /me/live`."""

import msgspec
from msgspec import Struct

from lettrine.eventstore.feed import Notice
from lettrine.messages.queue import Standing
from lettrine.messages.views import View
from lettrine.rules.board import Tile


class _Frame(Struct, frozen=True, tag_field="type", gc=False):
    pass


class GamesFrame(_Frame, frozen=True, tag="games"):
    """All of the player's games and invitations. It comes first, and again if anything was missed."""

    games: list[View]


class GameFrame(_Frame, frozen=True, tag="game"):
    """One of them was created, joined, started, challenged in, finished or called off."""

    game: str
    view: View


class InvitationFrame(_Frame, frozen=True, tag="invitation"):
    """An invitation or a rematch now waits for the player."""

    game: str
    view: View


class RoundFrame(_Frame, frozen=True, tag="round"):
    """A tournament has paired the player, and the game waits for them to join."""

    game: str
    view: View


class TurnFrame(_Frame, frozen=True, tag="turn"):
    """The turn has passed to the seat `to_move`, the player's own if `yours`. `tiles` were just laid."""

    game: str
    version: int
    at: int
    turn: int
    to_move: int
    yours: bool
    scores: tuple[int, ...]
    tiles: tuple[Tile, ...]


class QueueFrame(Standing, frozen=True, tag_field="type", tag="queue"):
    """The player's status in the queue has changed, other than by their entering it."""


ChangeFrame = GameFrame | InvitationFrame | RoundFrame


class _TurnPassed(Struct, frozen=True, gc=False):
    """What any event that passes the turn shows to the public."""

    at: int
    turn: int
    to_move: int
    scores: tuple[int, ...]
    tiles: tuple[Tile, ...] | None = None


_decode_turn_passed = msgspec.json.Decoder(_TurnPassed).decode


def turn_frame(notice: Notice, player: str) -> TurnFrame:
    """A game's `followers` start with its players, in the order of their seats."""
    event = _decode_turn_passed(notice.public)
    yours, laid = notice.followers[event.to_move] == player, event.tiles or ()
    return TurnFrame(
        notice.stream, notice.version, event.at, event.turn, event.to_move, yours, event.scores, laid
    )
