"""Waiting for an opponent. No route names a player, so nobody can reach another's ticket."""

from contextlib import suppress

from litestar import delete, get, post
from litestar.params import JSONBody
from msgspec import Struct

from lettrine.errors import Unavailable
from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.games.opening import most_open
from lettrine.gateway.lexicons.routes import clubs_of_caller
from lettrine.gateway.matchmaking.limits import TICKETS
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.lexicons.club_lists import club_of
from lettrine.messages.game import CheckGameLimit
from lettrine.messages.queue import EnterQueue, LeaveQueue, ListPools, PollQueue, PoolSize, Standing, Wish

MAX_POOLS = 50
BRIEF_SECONDS = 1


class Pools(Struct, frozen=True):
    pools: list[PoolSize]


@post("/queue", status_code=202, guards=[guards.player], responses=problems(413))
async def enter_queue(request: Call[str], data: JSONBody[Wish]) -> Standing:
    """Wait for an opponent. The same request again keeps your place, and another replaces it."""
    gateway = gateway_of(request)
    await gateway.rates.spend(TICKETS, request.user)
    if most := most_open(gateway):
        # The queue works while the game service is away, and joining checks the limit again.
        with suppress(Unavailable):
            await gateway.bus.ask(CheckGameLimit(request.user, most), BRIEF_SECONDS)
    return await gateway.bus.ask(EnterQueue(request.user, data))


@get("/queue", guards=[guards.player], responses=problems())
async def poll_queue(request: Call[str]) -> Standing:
    """With no channel open, ask every second or two. Once `matched`, join `game` within 20 s."""
    return await gateway_of(request).bus.ask(PollQueue(request.user))


@delete("/queue", status_code=200, guards=[guards.player], responses=problems())
async def leave_queue(request: Call[str]) -> Standing:
    """Stop waiting. If it is too late, this says `matched`."""
    return await gateway_of(request).bus.ask(LeaveQueue(request.user))


@get("/pools", guards=[guards.anyone], responses=problems())
async def list_pools(request: Call[str | None]) -> Pools:
    """List the 50 fullest pools that have players waiting, less those of other clubs' lists."""
    pools = await gateway_of(request).bus.ask(ListPools(MAX_POOLS))
    clubs = await clubs_of_caller(request) if any(club_of(pool.lexicon) for pool in pools) else ()
    return Pools([pool for pool in pools if club_of(pool.lexicon) in (None, *clubs)])


ROUTES = (
    enter_queue,
    poll_queue,
    leave_queue,
    list_pools,
)
