"""A tournament as anybody who may see it does. The gateway fills in every `name` of a player."""

from typing import Literal

from msgspec import Struct

from lettrine.rules.clock import Clock
from lettrine.rules.presets import Rules
from lettrine.rules.tournament.events import FinishReason, Format, Outcome

TournamentStatus = Literal["waiting", "playing", "finished"]


class CrossTableCell(Struct, frozen=True, omit_defaults=True, gc=False):
    """One of a player's pairings. `margin` is what it added to their spread, and null until its result."""

    round: int
    pairing: int
    kind: Literal["played", "forfeit", "bye", "pending"]
    opponent: str | None
    margin: int | None
    game: str | None = None


class TournamentStanding(Struct, frozen=True):
    """`results` are the latest 50. `points` are an arena's, and `streak` its player's wins in a row."""

    rank: int
    id: str
    name: str
    wins: float
    spread: int
    games: int
    rating: int
    active: bool
    points: int | None
    streak: int
    results: list[CrossTableCell]


class TournamentStandings(Struct, frozen=True):
    """`next` is the `after` of the next page, if there is one."""

    players: list[TournamentStanding]
    next: int | None


class TournamentView(Struct, frozen=True, kw_only=True):
    """`round` is 0 until the start. `players` is a count. `me` is the caller's line, if they have one."""

    id: str
    name: str
    format: Format
    status: TournamentStatus
    round: int
    rounds: int | None
    director: str
    club: str | None
    lexicon: str
    rules: Rules
    clock: Clock
    rated: bool
    private: bool
    over_the_board: bool
    cycles: int
    king_of_the_hill_rounds: int
    minutes: float | None
    no_show_minutes: float
    spread_cap: int | None
    seed: str
    starts_at: int | None
    started_at: int | None
    ends_at: int | None
    finished_at: int | None
    reason: FinishReason | None
    correctable: bool
    players: int
    most_players: int
    corrections: int
    version: int
    me: TournamentStanding | None


class PairingView(Struct, frozen=True):
    """`first` is the place of the player who starts, or null if the bag decides. One player has a bye."""

    number: int
    round: int
    players: tuple[str, ...]
    names: tuple[str, ...]
    first: int | None
    game: str | None
    outcome: Outcome | None


class TournamentRound(Struct, frozen=True):
    """An arena has one round, which shows its latest 1,000 pairings."""

    round: int
    pairings: list[PairingView]
    bye: str | None
    bye_name: str | None = None


class CorrectionView(Struct, frozen=True):
    """Some pairings as they were, and as the director made them at the time `at`."""

    at: int
    before: list[PairingView]
    after: list[PairingView]


class Corrections(Struct, frozen=True):
    """The latest first. `next` is the `after` of the next page, if there is one."""

    corrections: list[CorrectionView]
    next: int | None


class Overview(Struct, frozen=True, tag_field="type", tag="tournament"):
    """All that a live page shows: the top of the standings, this round's pairings, the latest corrections.

    In an arena, `pairings` are the games in play. `tournament.me` is always null here.
    """

    tournament: TournamentView
    standings: TournamentStandings
    pairings: list[PairingView]
    corrections: Corrections
