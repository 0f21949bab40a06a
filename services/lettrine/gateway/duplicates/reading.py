"""Showing a room, its rounds, its standings and its events."""

from typing import Annotated

from litestar import Response, get
from litestar.params import FromPath, PathParameter
from msgspec import Struct

from lettrine.errors import Conflict, Unavailable
from lettrine.eventstore.backlog import pages
from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.games.routes import MAX_VERSION
from lettrine.gateway.transport.bodies import Call, ready_json
from lettrine.gateway.transport.paging import MAX_PAGE, After, Limit
from lettrine.gateway.transport.problems import problems
from lettrine.messages.ids import checked_room_id
from lettrine.messages.room_views import RoomStandings, RoomView, RoundView, SeenRoomEvent
from lettrine.messages.rooms import ListRoomEvents, ListStandings, ShowRoom, ShowRound


class RoomEvents(Struct, frozen=True):
    events: list[SeenRoomEvent]


@get("/duplicates/{id:str}", guards=[guards.anyone], responses=problems(404))
async def show_room(request: Call[str | None], id: FromPath[str]) -> RoomView:
    """Show the room as the caller may see it."""
    return await gateway_of(request).bus.ask(ShowRoom(checked_room_id(id), request.user))


@get("/duplicates/{id:str}/rounds/{n:int}", guards=[guards.anyone], responses=problems(404, 409))
async def show_round(
    request: Call[str | None], id: FromPath[str], n: Annotated[int, PathParameter(ge=1, le=MAX_VERSION)]
) -> RoundView:
    """Show a round that has closed: its top, the next best, what was found, and the caller's result."""
    return await gateway_of(request).bus.ask(ShowRound(checked_room_id(id), request.user, n))


@get("/duplicates/{id:str}/standings", guards=[guards.anyone], responses=problems(404))
async def list_room_standings(
    request: Call[str | None], id: FromPath[str], after: After = 0, limit: Limit = MAX_PAGE
) -> RoomStandings:
    """List the players after the first `after`, the best first."""
    gateway = gateway_of(request)
    page = await gateway.bus.ask(ListStandings(checked_room_id(id), request.user, after, limit))
    return RoomStandings(await gateway.identities.with_names(page.players), page.next)


@get("/duplicates/{id:str}/events", guards=[guards.anyone], responses=problems(404))
async def list_room_events(
    request: Call[str | None], id: FromPath[str], after: After = 0
) -> Response[RoomEvents]:
    """List the events after version `after`, as the caller may see them."""
    gateway, room = gateway_of(request), checked_room_id(id)
    found = pages(
        lambda since: gateway.bus.ask(ListRoomEvents(room, request.user, since)), after, gateway.pacer
    )
    try:
        texts = [bytes(event.text) async for page in found for event in page.events]
    except Conflict:
        raise Unavailable("a failover has changed the room") from None
    return ready_json(b'{"events":[%b]}' % b",".join(texts))


ROUTES = (show_room, show_round, list_room_standings, list_room_events)
