"""Waiting for an opponent. No route names a player, so nobody can reach another's ticket."""

from typing import Annotated

from litestar import delete, get, post
from litestar.params import JSONBody
from msgspec import Meta, Struct

from lettrine.gateway import guards
from lettrine.gateway.bodies import Call
from lettrine.gateway.context import gateway_of
from lettrine.gateway.limits import TICKETS
from lettrine.gateway.problems import problems
from lettrine.messages.queue import EnterQueue, LeaveQueue, ListPools, PollQueue, Pool, PoolSize, Standing
from lettrine.rules.clock import Clock
from lettrine.rules.presets import PRESETS, Preset, Rules, rules_of
from lettrine.rules.refusal import Refused

MAX_POOLS = 50


class Wish(Struct, frozen=True, forbid_unknown_fields=True):
    """`rules` are `classic`, or `club` if rated. `bots` accepts accounts that say they are bots."""

    lexicon: Annotated[str, Meta(max_length=100)]
    rules: Preset | Rules | None = None
    clock: Clock | None = None
    rated: bool = False
    bots: bool = False


class Pools(Struct, frozen=True):
    pools: list[PoolSize]


@post("/queue", status_code=202, guards=[guards.player], responses=problems(413))
async def enter_queue(request: Call[str], data: JSONBody[Wish]) -> Standing:
    """Wait for an opponent. The same request again keeps your place, and another replaces it."""
    gateway = gateway_of(request)
    rules = rules_of(data.rules or ("club" if data.rated else "classic"))
    if data.rated and rules != PRESETS["club"]:
        raise Refused("invalid_request", "Rated games are played under `club` rules.")
    await gateway.limits.spend(TICKETS, request.user)
    await gateway.open_games.check_room(request.user, "")
    asked = EnterQueue(request.user, Pool(data.lexicon, rules, data.clock, data.rated), data.bots)
    return await gateway.bus.ask("matchmaking", asked, Standing)


@get("/queue", guards=[guards.player], responses=problems())
async def poll_queue(request: Call[str]) -> Standing:
    """Ask every second or two, which keeps your ticket alive. Once `matched`, join `game` within 20 s."""
    return await gateway_of(request).bus.ask("matchmaking", PollQueue(request.user), Standing)


@delete("/queue", status_code=200, guards=[guards.player], responses=problems())
async def leave_queue(request: Call[str]) -> Standing:
    """Stop waiting. If it is too late, this says `matched`."""
    return await gateway_of(request).bus.ask("matchmaking", LeaveQueue(request.user), Standing)


@get("/pools", guards=[guards.anyone], responses=problems())
async def list_pools(request: Call[str | None]) -> Pools:
    """List the 50 fullest pools that have players waiting."""
    return Pools(await gateway_of(request).bus.ask("matchmaking", ListPools(MAX_POOLS), list[PoolSize]))
