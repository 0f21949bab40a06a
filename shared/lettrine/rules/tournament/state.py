"""The state of a tournament. Its maps are persistent, so a result copies only what it changes."""

# The maps of `rpds` are generic only to a type checker.
from __future__ import annotations

from typing import Literal

from msgspec import Struct, field
from rpds import HashTrieMap

from lettrine.rules.tournament.events import FinishReason, Pairing, TournamentCreated

Status = Literal["waiting", "playing", "finished"]


class Tally(Struct, frozen=True, gc=False):
    """`games` counts every result, byes and forfeits too. `points` and `streak` matter only in an arena."""

    games: int = 0
    wins: float = 0
    spread: int = 0
    byes: int = 0
    starts: int = 0
    points: int = 0
    streak: int = 0


class Competitor(Struct, frozen=True, gc=False):
    """`number` is the order of entry, from 1. `pairings` are the numbers of their own, in order."""

    player: str
    number: int
    rating: int
    active: bool = True
    removed: bool = False
    """Withdrawn by the director, who alone can bring them back."""
    entries: int = 1
    pairings: tuple[int, ...] = ()
    tally: Tally = Tally()


class Correction(Struct, frozen=True, gc=False):
    """Some pairings as they were, and as the director made them."""

    at: int
    before: tuple[Pairing, ...]
    after: tuple[Pairing, ...]


class Tournament(Struct, frozen=True, gc=False):
    setup: TournamentCreated
    status: Status = "waiting"
    competitors: HashTrieMap[str, Competitor] = field(default_factory=HashTrieMap)
    pairings: HashTrieMap[int, Pairing] = field(default_factory=HashTrieMap)
    last_number: int = 0
    pending: HashTrieMap[int, int] = field(default_factory=HashTrieMap)
    """The numbers of the pairings that wait for a result, each with the time at which it was made."""
    overruled: tuple[str, ...] = ()
    """The games that a correction has taken the place of."""
    corrections: tuple[Correction, ...] = ()
    round: int = 0
    rounds: int | None = None
    started_at: int | None = None
    finished_at: int | None = None
    reason: FinishReason | None = None
    sealed: bool = False

    @property
    def active(self) -> list[Competitor]:
        """In the order of entry."""
        return sorted([each for each in self.competitors.values() if each.active], key=lambda c: c.number)

    @property
    def ends_at(self) -> int | None:
        """When an arena that has started ends."""
        duration = self.setup.duration_ms
        return self.started_at + duration if self.started_at is not None and duration else None

    @property
    def unfinished(self) -> list[Pairing]:
        return [self.pairings[number] for number in sorted(self.pending)]

    def pairings_of(self, competitor: Competitor) -> list[Pairing]:
        return [self.pairings[number] for number in competitor.pairings]

    def pairings_in(self, round: int) -> list[Pairing]:
        return sorted(
            [each for each in self.pairings.values() if each.round == round], key=lambda p: p.number
        )
