"""What the records service can be asked about rooms that are over."""

from datetime import date

from msgspec import Struct

from lettrine.messages.room_views import RoomStanding
from lettrine.request import RecordsRequest
from lettrine.rules.duplicate.variants import VariantName


class PastRoom(Struct, frozen=True, kw_only=True):
    """One player's result. A room is `complete` unless it was ended early."""

    id: str
    lexicon: str
    variant: VariantName
    joker: bool
    topping: bool
    private: bool
    day: date | None
    ended_at: int
    complete: bool
    rounds: int
    players: int
    top_total: int
    rank: int
    total: int
    negative: int
    percent: float
    topping_ms: int | None


class FetchRoomLog(RecordsRequest[list[str]], frozen=True, tag="fetch_room_log"):
    room: str


class ListPastRooms(RecordsRequest[list[PastRoom]], frozen=True, tag="list_past_rooms"):
    """The latest first. `before` is a room's end and its id. Only their `own` list has private rooms."""

    player: str
    own: bool
    before: tuple[int, str] | None
    limit: int


class ListDailyStandings(RecordsRequest[list[RoomStanding]], frozen=True, tag="list_daily_standings"):
    """The accounts that played that day's game to its end, after the first `after` of them."""

    day: date
    lexicon: str
    after: int
    limit: int
