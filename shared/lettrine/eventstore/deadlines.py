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
from lettrine.streams.entries import entries_of
from lettrine.streams.envelopes import decode_requests


async def meet_deadlines(
    outages: Outages, bus: Bus, service: str, at: int, meet: Callable[[str, int], Awaitable[object]]
) -> None:
    """Record a heartbeat sent to `service` at `at`. Call `meet` with each due stream, and the time."""
    now = min(at, await _oldest_unanswered(bus, service) or at)

    async def meet_one(stream: str) -> None:
        with suppress(Refused):
            await meet(stream, now)

    async def meet_in(partition: int) -> None:
        await asyncio.gather(*map(meet_one, await outages.record_heartbeat(partition, at, now)))

    await asyncio.gather(*map(meet_in, keys.PARTITIONS))


async def _oldest_unanswered(bus: Bus, service: str) -> int | None:
    """Return when the oldest request was sent that some replica, perhaps a dead one, still holds."""
    try:
        _, oldest, *_ = await bus.client.call("XPENDING", keys.requests(service), service)
    except ResponseError:
        raise Unavailable("the bus has lost its requests") from None
    found = await bus.client.call("XRANGE", keys.requests(service), oldest, "+", "COUNT", 1) if oldest else ()
    with suppress(ValueError, RecursionError):
        for entry in entries_of(keys.requests(service), found):
            return decode_requests(entry.body).at
    return None
