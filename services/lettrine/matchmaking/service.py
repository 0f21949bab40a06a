"""The matchmaking service's requests."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from lettrine.errors import Unavailable
from lettrine.matchmaking.departures import Departures
from lettrine.matchmaking.invitations import invite
from lettrine.matchmaking.matches import PATIENCE_SECONDS, Matches
from lettrine.matchmaking.migration import move_older_tickets
from lettrine.matchmaking.rematches import find_rematch, offer_rematch
from lettrine.matchmaking.ticket_commands import TicketCommands
from lettrine.matchmaking.ticket_store import TicketStore
from lettrine.matchmaking.tickets import pool_partition
from lettrine.matchmaking.upkeep import Upkeep
from lettrine.messages.invitations import FindRematch, Invite, OfferRematch, RemovePlayer
from lettrine.messages.queue import EnterQueue, LeaveQueue, ListPools, PollQueue, Standing
from lettrine.runtime.process import Process

T = TypeVar("T")
R = TypeVar("R")


async def serve(process: Process) -> None:
    bus, migrated = process.bus, asyncio.Event()
    store = TicketStore(process.store, bus.now, replicated=process.settings.waits_for_replica)
    matches = Matches(store, bus)
    tickets = TicketCommands(store, bus, matches)
    departures, upkeep = Departures(bus, tickets), Upkeep(store, bus, tickets, matches)

    async def keep_up() -> None:
        await bus.time.known.wait()
        await move_older_tickets(process.store, store)
        migrated.set()
        process.work_on(
            "match", lambda item: matches.follow_game(item.subject), at_once=128, retry_seconds=10
        )
        process.work_on("departure", departures.remove_again, at_once=256, retry_seconds=20)
        await upkeep.run()

    def once_migrated(answer: Callable[[T, int], Awaitable[R]]) -> Callable[[T, int], Awaitable[R]]:
        async def answer_later(request: T, at: int) -> R:
            if not migrated.is_set():
                try:
                    await asyncio.wait_for(migrated.wait(), PATIENCE_SECONDS)
                except TimeoutError:
                    raise Unavailable("the queue's tickets are still being moved") from None
            return await answer(request, at)

        return answer_later

    async def enter_queue(request: EnterQueue, at: int) -> Standing:
        standing = await tickets.enter(request, at)
        if standing.pool:
            upkeep.note_arrival(pool_partition(standing.pool))
        return standing

    process.keep_running(keep_up())
    await process.respond(
        EnterQueue.answered_by(once_migrated(enter_queue)),
        PollQueue.answered_by(once_migrated(lambda request, at: tickets.poll(request.player, at))),
        LeaveQueue.answered_by(once_migrated(lambda request, at: tickets.leave(request.player, at))),
        RemovePlayer.answered_by(once_migrated(departures.remove)),
        ListPools.answered_by(lambda request, _at: store.pools(request.count)),
        Invite.answered_by(partial(invite, bus)),
        OfferRematch.answered_by(partial(offer_rematch, bus)),
        FindRematch.answered_by(partial(find_rematch, bus)),
    )
