"""A room's state, which its events alone give."""

from typing import Literal

from msgspec import Struct

from lettrine.rules.clock import DAY_MS
from lettrine.rules.duplicate.events import JudgedAnswer, RoomCreated, RoomEnded
from lettrine.rules.duplicate.position import RoundPosition
from lettrine.rules.duplicate.standings import Placing
from lettrine.rules.duplicate.tops import ScoredMove
from lettrine.rules.duplicate.variants import VARIANTS, Variant

MAX_PLAYERS = 1000
IDLE_MS = 30 * DAY_MS

Stage = Literal["waiting", "starting", "between", "open", "collecting", "closing", "over"]
"""A round goes from `between` to `open`, `closing` and `between`. With players on paper, `collecting`
comes between the end of its time and `closing`."""


class ClosedRound(Struct, frozen=True):
    """`position` is as the players saw it. `placings`, the best first, and `top_total` count this round."""

    position: RoundPosition
    leave: str
    best: tuple[ScoredMove, ...]
    answers: tuple[JudgedAnswer, ...]
    answer_of: dict[str, JudgedAnswer]
    solo: str | None
    placings: dict[str, Placing]
    top_total: int
    taken_ms: int


class Room(Struct, frozen=True):
    setup: RoomCreated
    stage: Stage
    position: RoundPosition
    since: int
    """When the stage began, put off by the pauses and outages that it has had."""
    paused_at: int | None = None
    pauses: int = 0
    nonces: tuple[str, ...] = ()
    """Those that the key of the draws takes."""
    totals: dict[str, int] = {}
    """Every player that an event has named, in the order of joining."""
    leave: str = ""
    """The part of this round's rack that the last top left."""
    best: tuple[ScoredMove, ...] = ()
    """This round's best moves, which are secret until it closes."""
    taken_ms: int = 0
    """How long this round took, once its time has stopped."""
    rounds: tuple[ClosedRound, ...] = ()
    ending: RoomEnded | None = None

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.setup.variant]

    @property
    def top_total(self) -> int:
        return self.rounds[-1].top_total if self.rounds else 0

    @property
    def most_players(self) -> int:
        return 1 if self.setup.topping or self.setup.day is not None else MAX_PLAYERS

    @property
    def takes_answers(self) -> bool:
        return self.stage in ("open", "collecting")

    @property
    def is_clock_running(self) -> bool:
        timed = self.setup.seconds is not None or self.setup.topping
        return timed and self.stage == "open" and self.paused_at is None

    @property
    def closes_at(self) -> int | None:
        seconds = self.setup.seconds
        return self.since + 1000 * seconds if seconds and self.is_clock_running else None

    @property
    def opens_at(self) -> int | None:
        if self.stage != "between" or self.paused_at is not None:
            return None
        return self.since + (1000 * self.setup.pause_seconds if self.rounds else 0)

    @property
    def day_ends_at(self) -> int | None:
        """When the game of the day ends, and stops being secret."""
        return None if self.setup.day is None else (self.setup.day + 1) * DAY_MS

    def elapsed_ms(self, at: int) -> int:
        """Return how much of the stage's time has gone by `at`."""
        return max(0, (at if self.paused_at is None else self.paused_at) - self.since)
