"""The frames of a player's channel, `WS /me/live`."""

from msgspec import Struct

from lettrine.messages.views import View
from lettrine.rules.board import Board


class _Frame(Struct, frozen=True, tag_field="type", gc=False):
    pass


class GamesFrame(_Frame, frozen=True, tag="games"):
    """All of the player's games and invitations. It comes first, and again if anything was missed."""

    games: list[View]


class GameFrame(_Frame, frozen=True, tag="game"):
    """One of them was created, joined, started, finished or called off."""

    game: str
    view: View


class InvitationFrame(_Frame, frozen=True, tag="invitation"):
    """An invitation or a rematch now waits for the player."""

    game: str
    view: View


class TurnFrame(_Frame, frozen=True, tag="turn"):
    """The turn has passed to the seat `to_move`, which is the player's own if `yours`."""

    game: str
    version: int
    at: int
    turn: int
    to_move: int
    yours: bool
    scores: tuple[int, ...]
    board: Board


ChangeFrame = GameFrame | InvitationFrame | TurnFrame
