"""The matchmaking service's requests."""

import asyncio

from lettrine.matchmaking.desk import Desk
from lettrine.matchmaking.matches import Matches
from lettrine.matchmaking.pairing import pair_due
from lettrine.matchmaking.store import Store
from lettrine.matchmaking.upkeep import expire_due, repeat
from lettrine.messages.queue import EnterQueue, LeaveQueue, ListPools, PollQueue, QueueRequest
from lettrine.runtime.process import Process


async def serve(process: Process) -> None:
    bus, arrival = process.bus, asyncio.Event()
    store = Store(process.store, replicated=process.settings.wait_for_replica == "on")
    matches = Matches(store, bus)
    desk = Desk(store, bus, matches)

    async def answer(request: QueueRequest, at: int) -> object:
        match request:
            case EnterQueue():
                standing = await desk.enter(request, at)
                arrival.set()
                return standing
            case PollQueue():
                return await desk.poll(request.player, at)
            case LeaveQueue():
                return await desk.leave(request.player, at)
            case ListPools():
                return await store.pools(request.count)

    process.keep_running(repeat(lambda: pair_due(store, bus.now()), arrival))
    process.keep_running(repeat(lambda: expire_due(store, matches, bus.now()), asyncio.Event()))
    process.work_on("match", matches.note_game, at_once=32, retry_seconds=10)
    await process.respond(QueueRequest, answer)
