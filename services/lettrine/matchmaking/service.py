"""The matchmaking service's requests."""

import asyncio
from functools import partial

from lettrine.matchmaking.departures import Departures
from lettrine.matchmaking.invitations import invite
from lettrine.matchmaking.matches import Matches
from lettrine.matchmaking.pairing import pair_due
from lettrine.matchmaking.rematches import find_rematch, offer_rematch
from lettrine.matchmaking.ticket_commands import TicketCommands
from lettrine.matchmaking.ticket_store import TicketStore
from lettrine.matchmaking.upkeep import expire_due, repeat
from lettrine.messages.invitations import FindRematch, Invite, OfferRematch, RemovePlayer
from lettrine.messages.queue import EnterQueue, LeaveQueue, ListPools, PollQueue, Standing
from lettrine.runtime.process import Process


async def serve(process: Process) -> None:
    bus, arrival = process.bus, asyncio.Event()
    store = TicketStore(process.store, replicated=process.settings.waits_for_replica)
    matches = Matches(store, bus)
    tickets = TicketCommands(store, bus, matches)
    departures = Departures(bus, tickets)

    async def enter_queue(request: EnterQueue, at: int) -> Standing:
        standing = await tickets.enter(request, at)
        arrival.set()
        return standing

    process.keep_running(repeat(lambda: pair_due(store, bus.now()), arrival))
    process.keep_running(repeat(lambda: expire_due(store, matches, bus.now()), asyncio.Event()))
    process.work_on("match", lambda item: matches.follow_game(item.subject), at_once=32, retry_seconds=10)
    process.work_on("departure", departures.remove_again, at_once=256, retry_seconds=20)
    await process.respond(
        EnterQueue.answered_by(enter_queue),
        PollQueue.answered_by(lambda request, at: tickets.poll(request.player, at)),
        LeaveQueue.answered_by(lambda request, at: tickets.leave(request.player, at)),
        ListPools.answered_by(lambda request, _at: store.pools(request.count)),
        Invite.answered_by(partial(invite, bus)),
        OfferRematch.answered_by(partial(offer_rematch, bus)),
        FindRematch.answered_by(partial(find_rematch, bus)),
        RemovePlayer.answered_by(departures.remove),
    )
