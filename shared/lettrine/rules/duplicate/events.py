"""What has happened in a room, secrets included.

These are stored for ever. A field can be added, with a default; none is renamed or removed.
Joins and answers are no events: each is stored by itself, and a later event records them all.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lettrine.rules.board import Board, Tile
from lettrine.rules.duplicate.tops import ScoredMove
from lettrine.rules.duplicate.variants import VariantName
from lettrine.rules.events import Nonce
from lettrine.rules.tiles import Language, TileSet

RoundSeconds = Annotated[int, Meta(ge=1, le=3600)]
PauseSeconds = Annotated[int, Meta(ge=0, le=60)]

StopReason = Literal["time", "answered", "organiser"]
RoomEndReason = Literal["out", "no_move", "organiser", "idle", "day_over"]
"""`out` means that the tiles, or the sheet's rounds, have run out."""


class SheetRound(Struct, frozen=True, omit_defaults=True):
    """One round of a sheet. `rejected` means that the last leave went back in the bag."""

    rack: str
    top: ScoredMove
    rejected: bool = False


class Entrant(Struct, frozen=True, omit_defaults=True, gc=False):
    """The organiser enters the answers of a player who is on `paper`."""

    player: str
    nonce: Nonce = ""
    paper: bool = False


class JudgedAnswer(Struct, frozen=True, omit_defaults=True):
    """One move, with the id of each player's answer that made it. With no `tiles`, they passed."""

    tiles: tuple[Tile, ...]
    score: int
    players: dict[str, str]
    invalid_words: tuple[str, ...] = ()


class _Event(Struct, frozen=True, tag_field="type", omit_defaults=True):
    pass


class RoomCreated(_Event, frozen=True, tag="room_created"):
    """All that the room is played by."""

    room: str
    organiser: str
    lexicon: str
    lexicon_sha256: str
    language: Language
    tiles: TileSet
    board: Board
    bag: str
    commitment: str
    seeded: bool
    variant: VariantName
    joker: bool = False
    topping: bool = False
    checked: bool = False
    seconds: RoundSeconds | None = None
    pause_seconds: PauseSeconds = 0
    private: bool = False
    day: int | None = None
    """For the game of the day: its day, counted from 1970 in UTC."""
    sheet: tuple[SheetRound, ...] = ()
    club: str | None = None
    members_only: bool = False
    starts_at: int | None = None
    """When the club's page says that it starts. The organiser still starts it."""


class StartCalled(_Event, frozen=True, tag="start_called"):
    """Whoever joins after this is late, and their nonce has no part in the draws."""


class RoomStarted(_Event, frozen=True, tag="room_started"):
    """`players` are in the order of joining."""

    players: tuple[Entrant, ...]


class RoundOpened(_Event, frozen=True, tag="round_opened"):
    """`rack` is in the order of drawing, and `drawn` is the bag's counter after it. `best[0]` is the top."""

    round: int
    rack: str
    rejected: int
    drawn: int
    best: tuple[ScoredMove, ...]


class PaperAwaited(_Event, frozen=True, tag="paper_awaited"):
    """Time is up, and the organiser has yet to enter what the players on paper wrote."""

    round: int


class AnswersStopped(_Event, frozen=True, tag="answers_stopped"):
    """No answer to the round can be stored after this."""

    round: int
    reason: StopReason


class RoundClosed(_Event, frozen=True, tag="round_closed"):
    """`answers` are the best first. `late` are the players whom no earlier event names."""

    round: int
    answers: tuple[JudgedAnswer, ...]
    late: tuple[Entrant, ...] = ()
    solo: str | None = None


class RoomPaused(_Event, frozen=True, tag="room_paused"):
    pass


class RoomResumed(_Event, frozen=True, tag="room_resumed"):
    pass


class TimeCredited(_Event, frozen=True, tag="time_credited"):
    """An outage is given back."""

    credited_ms: int


class RoomEnded(_Event, frozen=True, tag="room_ended"):
    """A round that was still open does not count."""

    reason: RoomEndReason
    seed: str


RoomEvent = (
    RoomCreated
    | StartCalled
    | RoomStarted
    | RoundOpened
    | PaperAwaited
    | AnswersStopped
    | RoundClosed
    | RoomPaused
    | RoomResumed
    | TimeCredited
    | RoomEnded
)
