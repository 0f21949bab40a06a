"""What the duplicate service can be asked. Its replies hold no names."""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct

from lettrine.eventstore.backlog import Backlog
from lettrine.messages.room_views import (
    OwnAnswer,
    PaperPlayer,
    RoomCounts,
    RoomStanding,
    RoomStandings,
    RoomView,
    RoundView,
)
from lettrine.request import DuplicateRequest
from lettrine.rules.board import Tile
from lettrine.rules.duplicate.events import Entrant, PauseSeconds, RoundSeconds
from lettrine.rules.duplicate.orders import Order
from lettrine.rules.duplicate.variants import VariantName


class RoomHeartbeat(DuplicateRequest[None], frozen=True, tag="beat"):
    """Says that an answer could get through now. Deadlines are met up to its arrival."""


class NewRoom(Struct, frozen=True, forbid_unknown_fields=True):
    """`seed` chooses the draws. `sheet` is the text of a sheet, whose racks and tops are played.

    `lexicon` is the club's by default, or else `fr`. `starts_at` is the time that the club's page announces.
    """

    lexicon: Annotated[str, Meta(max_length=100)] | None = None
    variant: VariantName = "standard"
    joker: bool = False
    topping: bool = False
    checked: bool = False
    seconds: RoundSeconds | None = None
    pause_seconds: PauseSeconds = 0
    seed: Annotated[str, Meta(max_length=1000)] | None = None
    sheet: str | None = None
    private: bool = False
    club: Annotated[str, Meta(max_length=100)] | None = None
    starts_at: Annotated[int, Meta(ge=0, le=2**53)] | None = None


class CreateRoom(DuplicateRequest[RoomView], frozen=True, tag="create_room"):
    """The sender picks the id, so that a repeat makes no second room.

    With `may_exist`, the id is not a new one. `most_open` limits the organiser's unfinished rooms.
    """

    room: str
    organiser: str
    terms: NewRoom
    may_exist: bool
    most_open: int | None


class CleanSheet(Struct, frozen=True):
    """`sheet` is a text to create a room with."""

    sheet: str
    rounds: int
    top_total: int


class CheckSheet(DuplicateRequest[CleanSheet], frozen=True, tag="check_sheet"):
    terms: NewRoom
    player: str | None = None


class PlayDaily(DuplicateRequest[RoomView], frozen=True, tag="play_daily"):
    """Answered with the player's room for today, which is created and started if need be."""

    player: str
    lexicon: str


class DailyGame(Struct, frozen=True):
    """`room` is the viewer's."""

    day: date
    lexicon: str
    ends_at: int
    room: RoomView | None


class ShowDaily(DuplicateRequest[DailyGame], frozen=True, tag="show_daily"):
    """With no `day`, it is today."""

    viewer: str | None
    lexicon: str
    day: date | None


class JoinRoom(DuplicateRequest[RoomView], frozen=True, tag="join_room"):
    """`by` is the player, or the organiser for a player on paper."""

    room: str
    by: str
    entrant: Entrant
    most_open: int | None


class GiveOrder(DuplicateRequest[RoomView], frozen=True, tag="give_order"):
    room: str
    order: Order


class SendAnswer(DuplicateRequest[OwnAnswer], frozen=True, tag="send_answer"):
    """`by` is the player, or the organiser for a player on paper. `tiles` are in board order."""

    room: str
    by: str
    player: str
    id: str
    round: int
    tiles: tuple[Tile, ...]
    final: bool


class ShowRoom(DuplicateRequest[RoomView], frozen=True, tag="show_room"):
    room: str
    viewer: str | None


class CountRoom(DuplicateRequest[RoomCounts], frozen=True, tag="count_room"):
    room: str


class ShowRound(DuplicateRequest[RoundView], frozen=True, tag="show_round"):
    room: str
    viewer: str | None
    round: int


class ListStandings(DuplicateRequest[RoomStandings], frozen=True, tag="list_standings"):
    room: str
    viewer: str | None
    after: int
    limit: int


class RoomResults(Struct, frozen=True):
    """Each round's top, and each player's standing with their score in each round."""

    tops: list[int]
    players: list[tuple[RoomStanding, list[int]]]


class ShowRoomResults(DuplicateRequest[RoomResults], frozen=True, tag="show_results"):
    room: str
    viewer: str | None


class ListPaperPlayers(DuplicateRequest[list[PaperPlayer]], frozen=True, tag="list_paper_players"):
    room: str
    viewer: str


class ListRoomEvents(DuplicateRequest[Backlog], frozen=True, tag="list_events"):
    room: str
    viewer: str | None
    after: int


class FinishedRoom(Struct, frozen=True):
    """`hash` is that of the log's last line, and `sheet` is a text in the clubs' layout."""

    hash: str
    players: list[str]
    sheet: str


class ShowFinishedRoom(DuplicateRequest[FinishedRoom], frozen=True, tag="show_finished_room"):
    """Refused unless the room is over, and the viewer may read it."""

    room: str
    viewer: str | None


class ShowRoomLog(DuplicateRequest[list[str]], frozen=True, tag="show_log"):
    """For services. Before passing it on to anybody, ask `ShowFinishedRoom`."""

    room: str


class ListOpenRooms(DuplicateRequest[list[RoomView]], frozen=True, tag="list_open_rooms"):
    player: str


class ListUnfinishedRooms(DuplicateRequest[list[RoomView]], frozen=True, tag="list_unfinished"):
    """Answered with a spectator's views of all rooms that are not over, the nearest deadline first."""

    after: int
    limit: int


class ReleaseRoom(DuplicateRequest[None], frozen=True, tag="release"):
    """The archive has the log whose last hash is `head`, so Redis can let it go."""

    room: str
    head: str
