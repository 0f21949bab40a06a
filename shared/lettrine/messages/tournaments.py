"""What the tournaments service can be asked. Its replies hold no player's name."""

from typing import Annotated

from msgspec import Meta, Struct

from lettrine.formats.wall_chart.chart import WallChart
from lettrine.messages.listed_events import EventResult, ListedEvent
from lettrine.messages.tournament_views import (
    Corrections,
    Overview,
    TournamentRound,
    TournamentStandings,
    TournamentView,
)
from lettrine.request import TournamentsRequest
from lettrine.rules.clock import Clock
from lettrine.rules.presets import Preset, Rules
from lettrine.rules.tournament.events import Format
from lettrine.rules.tournament.orders import Order

Time = Annotated[int, Meta(ge=0, le=2**53, description="In milliseconds since 1970.")]


class TournamentHeartbeat(TournamentsRequest[None], frozen=True, tag="beat"):
    """Says that players can get through, so that no tournament starts or ends while they cannot."""


class NewTournament(Struct, frozen=True, forbid_unknown_fields=True):
    """`rounds` and `king_of_the_hill_rounds` are a Swiss's, `cycles` a round robin's, `minutes` an arena's.

    `lexicon` and `rules` are the club's by default, or else `en` and `club`.
    """

    name: Annotated[str, Meta(max_length=400)]
    format: Format
    lexicon: Annotated[str, Meta(max_length=100)] | None = None
    rules: Preset | Rules | None = None
    clock: Clock | None = None
    rounds: Annotated[int, Meta(ge=1, le=50)] | None = None
    king_of_the_hill_rounds: Annotated[int, Meta(ge=0, le=30)] = 0
    cycles: Annotated[int, Meta(ge=1, le=10)] = 1
    minutes: Annotated[float, Meta(ge=0.01, le=720)] = 60
    no_show_minutes: Annotated[float, Meta(ge=0.01, le=10_080)] = 10
    spread_cap: Annotated[int, Meta(ge=2, le=999)] | None = None
    starts_at: Time | None = None
    rated: bool = False
    private: bool = False
    club: Annotated[str, Meta(max_length=100)] | None = None
    over_the_board: bool = False


class CreateTournament(TournamentsRequest[TournamentView], frozen=True, tag="create_tournament"):
    """The sender picks the id, so that a repeat makes no second one. With `may_exist`, it is not new."""

    tournament: str
    director: str
    terms: NewTournament
    may_exist: bool


class GiveTournamentOrder(TournamentsRequest[TournamentView], frozen=True, tag="give_order"):
    tournament: str
    order: Order


class ShowTournament(TournamentsRequest[TournamentView], frozen=True, tag="show_tournament"):
    tournament: str
    viewer: str | None


class ShowOverview(TournamentsRequest[Overview], frozen=True, tag="show_overview"):
    """For a gateway, which has asked `ShowTournament` for each of its viewers."""

    tournament: str


class ShowTournamentRound(TournamentsRequest[TournamentRound], frozen=True, tag="show_round"):
    """Answered once the round's games exist."""

    tournament: str
    viewer: str | None
    round: int


class ListTournamentStandings(TournamentsRequest[TournamentStandings], frozen=True, tag="list_standings"):
    tournament: str
    viewer: str | None
    after: int
    limit: int


class ListCorrections(TournamentsRequest[Corrections], frozen=True, tag="list_corrections"):
    tournament: str
    viewer: str | None
    after: int
    limit: int


class ShowWallChart(TournamentsRequest[WallChart], frozen=True, tag="show_wall_chart"):
    """Each line has its player's id for a name."""

    tournament: str


class ShowTournamentLog(TournamentsRequest[list[str]], frozen=True, tag="show_log"):
    """Answered with its lines so far."""

    tournament: str


class TournamentRecord(Struct, frozen=True):
    """What the database keeps. `results` come once it is finished, and `log` once it is sealed."""

    event: ListedEvent
    version: int
    results: list[EventResult]
    log: list[str] | None
    head: str


class ShowTournamentRecord(TournamentsRequest[TournamentRecord], frozen=True, tag="show_record"):
    tournament: str


class ReleaseTournament(TournamentsRequest[None], frozen=True, tag="release"):
    """Let a tournament's stream go: the archive has it, up to the line whose hash is `head`."""

    tournament: str
    head: str
