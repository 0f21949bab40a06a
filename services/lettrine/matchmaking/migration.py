"""Taking in the tickets of a release that kept them all under one hash tag."""

import asyncio

import msgspec

from lettrine.errors import Unavailable
from lettrine.matchmaking.ticket_store import TicketStore
from lettrine.matchmaking.tickets import Matched, Waiting, pool_partition
from lettrine.messages.queue import Pool
from lettrine.streams import keys
from lettrine.streams.client import Client

AT_ONCE = 500
RETRY_SECONDS = 0.2


async def move_older_tickets(client: Client, store: TicketStore) -> None:
    """Return once all have moved. A ticket is deleted only after that, so any replica can go on from here."""
    while True:
        try:
            found = await client.call("HRANDFIELD", keys.OLDER_TICKETS, AT_ONCE, "WITHVALUES")
            if not found:
                await client.call("UNLINK", *keys.OLDER_TICKET_LISTS)
                return
            await asyncio.gather(*[_move(store, stored) for stored in found[1::2]])
            await client.call("HDEL", keys.OLDER_TICKETS, *found[::2])
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)


async def _move(store: TicketStore, stored: bytes) -> None:
    fields = msgspec.json.decode(stored)
    # A closed ticket only stops repeats of requests, and none outlives an upgrade.
    if fields["type"] == "closed":
        return
    partition = pool_partition(msgspec.convert(fields["pool"], Pool))
    ticket = msgspec.convert(fields | {"partition": partition}, Waiting | Matched)
    place, newer = await store.find(ticket.player, partition)
    if place and place.partition == partition and newer is None:
        await store.change((None, ticket))
