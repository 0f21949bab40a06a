"""What the coach is asked of a turn that was played, and what it answers."""

from msgspec import Struct

from lettrine.engine.choice import Choice
from lettrine.engine.position import SeatPosition
from lettrine.messages.advice import Method, Reason, WeighedTurn
from lettrine.messages.reviews import Suggestion


class PlayedTurn(Struct, frozen=True):
    position: SeatPosition
    choice: Choice | int
    """A number stands for a swap of that many tiles, which the record does not name."""
    withdrawn: bool = False
    kept_before: str = ""
    """The tiles of this rack that the seat kept from its last turn, as far as they are known."""
    searches: int = 0
    """How much to think. With none, the turn is judged by equity."""


class Verdict(Struct, frozen=True):
    """Only `top_scores` is given for a turn that does not fit its own rack, or that had no opponent."""

    top_scores: tuple[Suggestion, ...]
    choices: tuple[WeighedTurn, ...] = ()
    played: WeighedTurn | None = None
    equity_lost: float | None = None
    reason: Reason | None = None
    method: Method | None = None
    luck: float | None = None
