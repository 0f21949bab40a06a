"""The work that no request asks for: pairing, acting for players whose channel is open, and letting go."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from msgspec.structs import replace

from lettrine.errors import Unavailable
from lettrine.matchmaking.matches import Matches
from lettrine.matchmaking.pairing import pair_due
from lettrine.matchmaking.ticket_commands import TicketCommands
from lettrine.matchmaking.ticket_store import TicketStore
from lettrine.matchmaking.tickets import Matched, Moved, Ticket, Waiting
from lettrine.streams import keys
from lettrine.streams.bus import Bus

REST_SECONDS = 1
BATCH = 128
RETRY_MS = 4000
MOVED_MS = 600_000
"""Far longer than a request can take between reading a player's place and reading their ticket."""


class Upkeep:
    """Each partition has loops of its own, so a node of a cluster that is away stops only its own pools."""

    def __init__(self, store: TicketStore, bus: Bus, commands: TicketCommands, matches: Matches) -> None:
        self._store = store
        self._now = bus.now
        self._commands = commands
        self._matches = matches
        self._arrivals = [asyncio.Event() for _ in keys.PARTITIONS]
        self._pairings = [asyncio.Event() for _ in keys.PARTITIONS]

    def note_arrival(self, partition: int) -> None:
        self._arrivals[partition].set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for partition in keys.PARTITIONS:
                tasks.create_task(_repeat(self._pair_due, partition, self._arrivals[partition]))
                tasks.create_task(_repeat(self._attend_to_due, partition, self._pairings[partition]))
            # One timer for all, so that an idle replica's looks share a pipeline.
            while True:
                await asyncio.sleep(REST_SECONDS)
                for woken in (*self._arrivals, *self._pairings):
                    woken.set()

    async def _pair_due(self, partition: int) -> bool:
        return await pair_due(self._store, partition, self._now(), self._pairings[partition].set)

    async def _attend_to_due(self, partition: int) -> bool:
        now = self._now()
        due = await self._store.due(keys.ticket_upkeep, partition, now, now + RETRY_MS, BATCH)
        listening = await self._store.listening(partition, [ticket.player for ticket in due])
        # Either ticket of a match stands for both.
        distinct = {each.match.game if isinstance(each, Matched) else each.player: each for each in due}

        async def attend(ticket: Ticket) -> None:
            with suppress(Unavailable):
                await self._attend_to(ticket, listening, now)

        await asyncio.gather(*map(attend, distinct.values()))
        return len(due) == BATCH

    async def _attend_to(self, ticket: Ticket, listening: set[str], now: int) -> None:
        match ticket:
            case Matched(match=match) if match.stage == "paired" and not listening.isdisjoint(match.players):
                await self._matches.bring_up_to_date(ticket)
            case Matched():
                if ticket.until <= now:
                    await self._matches.expire(ticket)
            case Moved(settled=False):
                # Its writer may have died before following it.
                await self._store.place(ticket.player, ticket.to)
                await self._store.change((ticket, replace(ticket, settled=True, until=now + MOVED_MS)))
            case _:
                if isinstance(ticket, Waiting) and ticket.player in listening:
                    await self._commands.poll(ticket.player, now)
                # This changes nothing if the ticket has just been renewed.
                if ticket.until <= now:
                    await self._store.change((ticket, None))


async def _repeat(step: Callable[[int], Awaitable[bool]], partition: int, woken: asyncio.Event) -> None:
    """Take `step` for ever. Unless it says that there is more to do, wait until `woken` first."""
    while True:
        woken.clear()
        with suppress(Unavailable):
            if await step(partition):
                continue
        await woken.wait()
