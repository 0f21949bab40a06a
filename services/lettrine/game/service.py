"""The game service's requests."""

import asyncio
from contextlib import suppress
from types import NoneType

from redis.exceptions import ResponseError

from lettrine.game import reading, upkeep
from lettrine.game.creation import create
from lettrine.game.games import Games
from lettrine.game.pulse import Pulse
from lettrine.game.sight import view_of
from lettrine.game.store import Store
from lettrine.messages import requests as asked
from lettrine.rules.refusal import Refused
from lettrine.runtime.process import Process
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.connection import Unavailable

PING_SECONDS = 1


async def serve(process: Process) -> None:
    bus, pulse = process.bus, Pulse(process.store)
    store = Store(process.store, replicated=process.settings.wait_for_replica == "on")
    games = Games(store, bus, pulse)

    async def meet_deadlines(partition: int, at: int, settled: int) -> None:
        await asyncio.gather(*[meet(game, settled) for game in await pulse.beat(partition, at, settled)])

    async def meet(game: str, at: int) -> None:
        with suppress(Refused):
            await games.carry_out(game, None, at)

    async def answer(request: asked.GameRequest, at: int) -> object:
        match request:
            case asked.Act():
                history = await games.carry_out(request.game, request.command, at)
                return view_of(history, request.command.player) if request.show else None
            case asked.CreateGame():
                return view_of(await create(bus, games, request, at), request.creator)
            case asked.ShowGame():
                return await reading.show(games, request, at)
            case asked.ListEvents():
                return await reading.backlog(games, request)
            case asked.ListWatchable():
                return await reading.show_open(games, await store.watchable(request.count), None, at)
            case asked.ListOpen():
                return await reading.show_open(games, request.games, request.viewer, at)
            case asked.ShowLog():
                return await reading.log(games, request.game)
            case asked.Release():
                await store.release(request.game, request.head)
            case asked.Beat():
                await _ping_the_others(bus)
                if not request.let_in:
                    await asyncio.gather(*map(pulse.check, keys.PARTITIONS))
                    return None
                settled = await _settled(bus, at)
                await asyncio.gather(
                    *[meet_deadlines(partition, at, settled) for partition in keys.PARTITIONS]
                )
        return None

    process.keep_running(upkeep.warn_unless_durable(process.store))
    process.keep_running(upkeep.trim_feeds(process.store))
    await process.respond(asked.GameRequest, answer)


async def _settled(bus: Bus, at: int) -> int:
    """Return the arrival of the oldest request that some replica, perhaps a dead one, still holds."""
    try:
        _, oldest, *_ = await bus.client.call("XPENDING", keys.requests("game"), "game")
    except ResponseError:
        raise Unavailable("the bus has lost its requests") from None
    return min(at, int(oldest.partition(b"-")[0])) if oldest else at


async def _ping_the_others(bus: Bus) -> None:
    services = ("dictionary", "scoring", "bag")
    await asyncio.gather(*[bus.ask(service, asked.Ping(), NoneType, PING_SECONDS) for service in services])
