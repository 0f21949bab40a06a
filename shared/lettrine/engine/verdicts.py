"""What the coach is asked of a turn that was played, and what it answers."""

from msgspec import Struct

from lettrine.engine.choice import Choice
from lettrine.engine.position import SeatPosition
from lettrine.messages.advice import Method, Reason, WeighedTurn
from lettrine.messages.reviews import Suggestion


class PlayedTurn(Struct, frozen=True):
    position: SeatPosition
    choice: Choice | int | None
    """A number is a swap of that many unnamed tiles. None is a turn that was lost to a failed challenge."""
    withdrawn: bool = False
    kept_before: str = ""
    """The tiles of this rack that the seat kept from its last turn, as far as they are known."""
    searches: int = 0
    """How much to think. With none, the turn is judged by equity."""


class Verdict(Struct, frozen=True):
    """A turn has only `top_scores` if it was no choice, does not fit its rack, or had no opponent."""

    top_scores: tuple[Suggestion, ...]
    choices: tuple[WeighedTurn, ...] = ()
    played: WeighedTurn | None = None
    equity_lost: float | None = None
    reason: Reason | None = None
    method: Method | None = None
    luck: float | None = None
