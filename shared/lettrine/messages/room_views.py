"""A room and its events as they are served. Until a round closes, none of these can hold its secrets."""

from datetime import date
from typing import Literal

from msgspec import Struct

from lettrine.rules.board import Board, Tile
from lettrine.rules.duplicate.events import RoomEndReason, StopReason
from lettrine.rules.duplicate.room import Stage
from lettrine.rules.duplicate.variants import VariantName
from lettrine.rules.tiles import Language

RoomStatus = Literal["waiting", "playing", "finished"]


class OwnAnswer(Struct, frozen=True):
    """The caller's latest answer to the open round. Only topping tells its `score` before the close."""

    id: str
    round: int
    tiles: tuple[Tile, ...]
    final: bool
    score: int | None = None


class RoomView(Struct, frozen=True, kw_only=True):
    """`players` and `answered` are counts. `rack` is sorted, and null between rounds."""

    id: str
    organiser: str
    lexicon: str
    language: Language
    variant: VariantName
    joker: bool
    topping: bool
    checked: bool
    seconds: int | None
    pause_seconds: int
    private: bool
    club: str | None
    starts_at: int | None
    seeded: bool
    from_sheet: bool
    day: date | None
    secret: bool
    status: RoomStatus
    stage: Stage
    reason: RoomEndReason | None
    version: int
    hash: str
    at: int
    now: int
    round: int
    rounds_closed: int
    board: Board
    rack: str | None
    leave: str | None
    rejected: int
    top_score: int | None
    bag: int
    deadline: int | None
    opens_at: int | None
    paused: bool
    elapsed_ms: int
    commitment: str
    seed: str | None
    players: int
    answered: int
    top_total: int
    topping_ms: int | None
    joined: bool
    answer: OwnAnswer | None


class NamedMove(Struct, frozen=True, gc=False):
    """`word` is the main word, with blanks in lower case."""

    word: str
    square: str
    score: int


class Top(NamedMove, frozen=True):
    tiles: tuple[Tile, ...]


class FoundMove(NamedMove, frozen=True):
    players: int


class OwnResult(Struct, frozen=True):
    """One player's round, and their standing after it. With no answer, `tiles` is empty."""

    score: int
    valid: bool
    solo: int
    tiles: tuple[Tile, ...]
    word: str | None
    square: str | None
    invalid_words: tuple[str, ...]
    total: int
    negative: int
    percent: float
    rank: int


class RoundResult(Struct, frozen=True, kw_only=True):
    """`board` is the one that the players saw. `best` follow the top, and `found` are valid answers."""

    round: int
    board: Board
    rack: str
    leave: str
    rejected: int
    top: Top
    best: tuple[NamedMove, ...]
    found: tuple[FoundMove, ...]
    players: int
    answered: int
    topped: int
    solo: bool
    top_total: int
    taken_ms: int


class RoundView(RoundResult, frozen=True, kw_only=True):
    mine: OwnResult | None


class RoomStanding(Struct, frozen=True, gc=False):
    rank: int
    id: str
    name: str
    total: int
    negative: int
    percent: float


class RoomStandings(Struct, frozen=True):
    """Give `next` as `after` for the following page."""

    players: list[RoomStanding]
    next: int | None


class PaperPlayer(Struct, frozen=True):
    id: str
    name: str
    answer: OwnAnswer | None


class RoomCounts(Struct, frozen=True, tag_field="type", tag="counts"):
    status: RoomStatus
    round: int
    players: int
    answered: int


class _Seen(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """Every event says how it leaves the room's clock."""

    version: int
    at: int
    hash: str
    stage: Stage
    round: int
    deadline: int | None
    opens_at: int | None
    paused: bool
    elapsed_ms: int


class SeenRoomCreated(_Seen, frozen=True, tag="room_created"):
    commitment: str


class SeenStartCalled(_Seen, frozen=True, tag="start_called"):
    pass


class SeenRoomStarted(_Seen, frozen=True, tag="room_started"):
    players: int


class SeenRoundOpened(_Seen, frozen=True, tag="round_opened"):
    rack: str
    leave: str
    rejected: int
    bag: int
    top_score: int | None


class SeenPaperAwaited(_Seen, frozen=True, tag="paper_awaited"):
    pass


class SeenAnswersStopped(_Seen, frozen=True, tag="answers_stopped"):
    reason: StopReason


class SeenRoundClosed(_Seen, frozen=True, tag="round_closed"):
    """`board` has the top on it. Only a player's copy has `mine`."""

    result: RoundResult
    board: Board
    topping_ms: int | None
    mine: OwnResult | None = None


class SeenRoomPaused(_Seen, frozen=True, tag="room_paused"):
    pass


class SeenRoomResumed(_Seen, frozen=True, tag="room_resumed"):
    pass


class SeenTimeCredited(_Seen, frozen=True, tag="time_credited"):
    credited_ms: int


class SeenRoomEnded(_Seen, frozen=True, tag="room_ended"):
    reason: RoomEndReason
    seed: str


SeenRoomEvent = (
    SeenRoomCreated
    | SeenStartCalled
    | SeenRoomStarted
    | SeenRoundOpened
    | SeenPaperAwaited
    | SeenAnswersStopped
    | SeenRoundClosed
    | SeenRoomPaused
    | SeenRoomResumed
    | SeenTimeCredited
    | SeenRoomEnded
)
