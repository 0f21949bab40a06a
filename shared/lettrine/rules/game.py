"""The state of a game, secrets included."""

from typing import Literal

from msgspec import Struct

from lettrine.rules.board import EMPTY_BOARD, Board
from lettrine.rules.events import EndReason, GameCreated, Moved, Result

Status = Literal["waiting", "playing", "finished", "aborted"]


def is_house_bot(player: str) -> bool:
    """Tell whether the server itself takes this player's turns."""
    return player.startswith("bot-")


class Seat(Struct, frozen=True, gc=False):
    """`nonce` is None until a reserved seat's player joins.

    `idle` counts this seat's skips and swaps since anybody last laid a tile.
    """

    player: str
    nonce: str | None
    rack: str = ""
    score: int = 0
    idle: int = 0
    remaining_ms: int = 0


class OpenMove(Struct, frozen=True, gc=False):
    """A move that can still be challenged, with the board and the seats as they were before it."""

    move: Moved
    board: Board
    seats: tuple[Seat, ...]


class Game(Struct, frozen=True, gc=False):
    setup: GameCreated
    bag: str
    status: Status = "waiting"
    seats: tuple[Seat, ...] = ()
    board: Board = EMPTY_BOARD
    drawn: int = 0
    """How many tiles have left the bag, swaps included."""
    aside: str = ""
    """The racks of those who left once the bag was empty."""
    leavers: tuple[int, ...] = ()
    """The seats that have left, in that order."""
    left_for: EndReason = "resignation"
    """Why the last of them left."""
    turn: int = 0
    to_move: int | None = None
    since: int = 0
    """When the turn began, put forward by any credit. Before the start, when the game was created."""
    result: Result | None = None
    seed: str | None = None
    first: int | None = None
    """The seat that started."""
    open_move: OpenMove | None = None
    house_words: tuple[str, ...] = ()
    """The words that the players have agreed to add to the lexicon, in that order."""

    @property
    def over(self) -> bool:
        return self.status in ("finished", "aborted")

    @property
    def remaining(self) -> list[int]:
        return [seat for seat in range(len(self.seats)) if seat not in self.leavers]

    @property
    def people(self) -> set[int]:
        """The remaining seats that are not a house bot's."""
        return {seat for seat in self.remaining if not is_house_bot(self.seats[seat].player)}

    @property
    def nonces(self) -> tuple[str, ...]:
        """The nonces as the bag counts them: all empty in a seeded game."""
        return tuple(["" if self.setup.seeded else seat.nonce or "" for seat in self.seats])

    @property
    def full(self) -> bool:
        return sum(seat.nonce is not None for seat in self.seats) == self.setup.seats

    @property
    def flag_at(self) -> int | None:
        """When the player on turn runs out of time, overtime included, if a clock is running."""
        if self.setup.clock is None or self.to_move is None:
            return None
        return self.since + self.seats[self.to_move].remaining_ms + self.setup.clock.overtime_seconds * 1000

    @property
    def challengeable(self) -> tuple[str, ...]:
        """The words of the open move, each once, the main one first."""
        words = self.open_move.move.words if self.open_move else ()
        return tuple(dict.fromkeys([each.word.upper() for each in words]))

    @property
    def awaits_acceptance(self) -> bool:
        """Whether the open move went out, so that it can only be challenged or accepted."""
        return self.open_move is not None and not self.seats[self.open_move.move.seat].rack

    def has_joined(self, player: str | None) -> bool:
        return any(seat.player == player and seat.nonce is not None for seat in self.seats)

    def seat_of(self, player: str | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.player == player:
                return number
        return None
