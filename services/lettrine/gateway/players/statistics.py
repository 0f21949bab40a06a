"""A profile's averages, best move and head-to-head."""

from litestar import get
from litestar.params import FromPath, FromQuery
from msgspec import Struct

from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import After, Limit, page_of
from lettrine.gateway.transport.problems import problems
from lettrine.messages.results import FetchStatistics, HeadToHead, ListHeadToHead, Statistics


class Opponents(Struct, frozen=True):
    """`next` is the `after` of the next page, if there is one."""

    opponents: list[HeadToHead]
    next: int | None


@get("/players/{id:str}/statistics", guards=[guards.anyone], responses=problems(404))
async def show_statistics(request: Call[str | None], id: FromPath[str]) -> Statistics:
    """Show a player's average score, bingos a game and best move."""
    gateway = gateway_of(request)
    await gateway.identities.existing(id)
    return await gateway.bus.ask(FetchStatistics(id))


@get("/players/{id:str}/opponents", guards=[guards.anyone], responses=problems(404))
async def list_opponents(
    request: Call[str | None],
    id: FromPath[str],
    opponent: FromQuery[str | None] = None,
    after: After = 0,
    limit: Limit = 20,
) -> Opponents:
    """List a player's record against each opponent, the most often met first, or against one `opponent`."""
    gateway = gateway_of(request)
    for player in (id, *([opponent] if opponent else [])):
        await gateway.identities.existing(player)
    page, following = page_of(
        await gateway.bus.ask(ListHeadToHead(id, opponent, after, limit + 1)), after, limit
    )
    return Opponents(await gateway.identities.with_names(page), following)


ROUTES = (show_statistics, list_opponents)
