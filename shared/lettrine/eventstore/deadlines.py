"""Meeting deadlines, so that nobody loses on time because the server was slow.

A deadline passes only once a later heartbeat has arrived, and every earlier request has been dealt with.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from redis.exceptions import ResponseError

from lettrine.errors import Refused, Unavailable
from lettrine.eventstore.outages import Outages
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client, Script
from lettrine.streams.envelopes import decode_requests

_OLDEST_UNANSWERED = Script("""#!lua flags=no-writes
local from = redis.call('XPENDING', KEYS[1], ARGV[1])[2]
if not from then from = '(' .. redis.call('XINFO', 'GROUPS', KEYS[1])[1][8] end
local entry = redis.call('XRANGE', KEYS[1], from, '+', 'COUNT', 1)[1]
return entry and entry[2][2]
""")


async def meet_deadlines(
    outages: Outages, bus: Bus, service: str, at: int, meet: Callable[[str, int], Awaitable[object]]
) -> None:
    """Record a heartbeat sent to `service` at `at`. Call `meet` with each due stream, and the time."""
    sent = await asyncio.gather(*[_oldest_unanswered(client, service) for client in bus.clients])
    now = min([at, *filter(None, sent)])

    async def meet_one(stream: str) -> None:
        with suppress(Refused):
            await meet(stream, now)

    async def meet_in(partition: int) -> None:
        await asyncio.gather(*map(meet_one, await outages.record_heartbeat(partition, at, now)))

    await asyncio.gather(*map(meet_in, keys.PARTITIONS))


async def _oldest_unanswered(client: Client, service: str) -> int | None:
    """Return when one bus's oldest request was sent that is unread, or held by a replica, perhaps dead."""
    try:
        body = await client.run(_OLDEST_UNANSWERED, [keys.requests(service)], service)
    except ResponseError:
        raise Unavailable("the bus has lost its requests") from None
    with suppress(ValueError, RecursionError):
        return decode_requests(body or b"").at
    return None
