"""What the records service can be asked about the lists of tournaments and of clubs' evenings."""

from typing import Literal

from msgspec import Struct

from lettrine.errors import Refused
from lettrine.request import RecordsRequest
from lettrine.rules.clock import DAY_MS
from lettrine.rules.tournament.events import Format

EventKind = Literal["tournament", "duplicate"]
When = Literal["coming", "past"]


def check_start(starts_at: int | None, now: int) -> None:
    """Refuse an event's start unless it is within a year. One given in seconds is far in the past."""
    if starts_at is not None and not now - DAY_MS < starts_at < now + 366 * DAY_MS:
        raise Refused(
            "invalid_request", "`starts_at` is a time in the coming year, in milliseconds since 1970."
        )


class Winner(Struct, frozen=True):
    id: str
    name: str = ""


class ListedEvent(Struct, frozen=True, kw_only=True):
    """A tournament, or a club's duplicate room, which has no `name` and no `format`.

    `players` and `winners`, of whom at most three are named, come once it is finished.
    """

    id: str
    kind: EventKind
    name: str | None = None
    format: Format | None = None
    club: str | None
    organiser: str
    lexicon: str
    status: Literal["waiting", "playing", "finished"]
    starts_at: int | None = None
    at: int
    """By which it is listed: its end, or else its start, announced or real, or else its creation."""
    private: bool
    rated: bool = False
    over_the_board: bool = False
    players: int | None = None
    winners: list[Winner] = []


class EventResult(Struct, frozen=True):
    """What one player did. A tournament gives `wins` and `spread`; a room, `total` out of `top_total`."""

    player: str
    games: int
    wins: float = 0
    spread: int = 0
    total: int = 0
    top_total: int = 0


class FindEvents(RecordsRequest[list[ListedEvent]], frozen=True, tag="find_events"):
    """A club's events, or with no club, the public tournaments and the viewer's own, or else `every` one.

    Coming ones are listed the soonest first, and past ones the latest first.
    """

    club: str | None
    viewer: str | None
    when: When
    after: int
    limit: int
    every: bool = False


class AnnounceRoom(RecordsRequest[None], frozen=True, tag="announce_room"):
    event: ListedEvent


class RecordTournament(RecordsRequest[None], frozen=True, tag="record_tournament"):
    """Bring the lists up to date now. The work that the tournament has queued will in any case."""

    tournament: str


class FetchTournamentLog(RecordsRequest[list[str]], frozen=True, tag="fetch_tournament_log"):
    tournament: str
