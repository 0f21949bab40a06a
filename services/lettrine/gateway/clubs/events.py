"""The lists of coming and past events: a club's, and the server's tournaments."""

from litestar import get
from litestar.params import FromPath, FromQuery
from msgspec import Struct
from msgspec.structs import replace

from lettrine.gateway.accounts import guards
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import After, Limit, page_of
from lettrine.gateway.transport.problems import problems
from lettrine.messages.ids import checked_club_id
from lettrine.messages.listed_events import FindEvents, ListedEvent, When, Winner


class ListedEvents(Struct, frozen=True):
    """`next` is the `after` of the next page, if there is one."""

    events: list[ListedEvent]
    next: int | None


@get("/clubs/{id:str}/events", guards=[guards.anyone], responses=problems(404))
async def list_club_events(
    request: Call[str | None],
    id: FromPath[str],
    when: FromQuery[When] = "coming",
    after: After = 0,
    limit: Limit = 20,
) -> ListedEvents:
    """List a club's tournaments and duplicate rooms that are not over, or else those that are."""
    return await listed_events(request, checked_club_id(id), when, after, limit)


@get("/tournaments", guards=[guards.anyone], responses=problems())
async def list_tournaments(
    request: Call[str | None], when: FromQuery[When] = "coming", after: After = 0, limit: Limit = 20
) -> ListedEvents:
    """List the public tournaments and those that the caller directs: not over, or else over."""
    return await listed_events(request, None, when, after, limit)


async def listed_events(
    call: Connection, club: str | None, when: When, after: int, limit: int, every: bool = False
) -> ListedEvents:
    gateway = gateway_of(call)
    page, following = page_of(
        await gateway.bus.ask(FindEvents(club, call.user, when, after, limit + 1, every)), after, limit
    )
    names = await gateway.identities.names_by_id(winner.id for event in page for winner in event.winners)
    named = [
        replace(event, winners=[Winner(each.id, names[each.id]) for each in event.winners]) for event in page
    ]
    return ListedEvents(named, following)


ROUTES = (list_club_events, list_tournaments)
