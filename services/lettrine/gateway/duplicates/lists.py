"""A player's rooms, and the game of the day."""

from datetime import date

from litestar import get, post
from litestar.params import FromPath, FromQuery
from msgspec import Struct

from lettrine.errors import Refused
from lettrine.gateway.accounts import guards
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.lexicons.routes import Short
from lettrine.gateway.players.routes import history_position
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import After, Limit
from lettrine.gateway.transport.problems import problems
from lettrine.messages.past_rooms import ListDailyStandings, ListPastRooms, PastRoom
from lettrine.messages.room_views import RoomStanding, RoomView
from lettrine.messages.rooms import ListOpenRooms, PlayDaily, ShowDaily


class OpenRooms(Struct, frozen=True):
    rooms: list[RoomView]


class PastRooms(Struct, frozen=True):
    """`next` is the `before` of the next page, if there is one."""

    rooms: list[PastRoom]
    next: str | None


class GameOfTheDay(Struct, frozen=True):
    """`room` is the caller's own. `next` is the `after` of the next page of `players`."""

    day: date
    ends_at: int
    room: RoomView | None
    players: list[RoomStanding]
    next: int | None


@get("/me/duplicates", guards=[guards.player], responses=problems())
async def list_my_rooms(request: Call[str]) -> OpenRooms:
    """List the unfinished rooms that the caller organises or has joined, the latest first."""
    return OpenRooms(await gateway_of(request).bus.ask(ListOpenRooms(request.user)))


@get("/players/{id:str}/duplicates", guards=[guards.anyone], responses=problems(404))
async def list_past_rooms(
    request: Call[str | None], id: FromPath[str], before: FromQuery[str | None] = None, limit: Limit = 20
) -> PastRooms:
    """List a player's finished rooms, the latest first. Private ones are shown to that player alone."""
    await gateway_of(request).identities.existing(id)
    return await past_rooms_of(request, id, before, limit)


@post("/daily-duplicates/{lexicon:str}", status_code=200, guards=[guards.player], responses=problems(404))
async def play_daily_game(request: Call[str], lexicon: Short) -> RoomView:
    """Start today's game, or go back to it. Each account has one try."""
    gateway = gateway_of(request)
    if not (await gateway.identities.existing(request.user)).account:
        raise Refused("forbidden", "The game of the day is for accounts. Sign up to play it.")
    return await gateway.bus.ask(PlayDaily(request.user, lexicon))


@get("/daily-duplicates/{lexicon:str}", guards=[guards.anyone], responses=problems(404))
async def show_daily_game(
    request: Call[str | None],
    lexicon: Short,
    day: FromQuery[date | None] = None,
    after: After = 0,
    limit: Limit = 50,
) -> GameOfTheDay:
    """Show a day's standings, and the caller's own room. With no `day`, it is today in UTC."""
    gateway = gateway_of(request)
    game = await gateway.bus.ask(ShowDaily(request.user, lexicon, day))
    found = await gateway.bus.ask(ListDailyStandings(game.day, game.lexicon, after, limit + 1))
    players = await gateway.identities.with_names(found[:limit])
    return GameOfTheDay(game.day, game.ends_at, game.room, players, after + limit if found[limit:] else None)


async def past_rooms_of(connection: Connection, player: str, before: str | None, limit: int) -> PastRooms:
    asked = ListPastRooms(player, connection.user == player, history_position(before), limit + 1)
    found = await gateway_of(connection).bus.ask(asked)
    page = found[:limit]
    return PastRooms(page, f"{page[-1].ended_at}-{page[-1].id}" if found[limit:] else None)


ROUTES = (list_my_rooms, list_past_rooms, play_daily_game, show_daily_game)
