"""Making a limit hold when requests race, though what it counts cannot be read and written at once.

A request first reserves its place, and learns who reserved before it. Only then does it count what is
stored. A reservation goes once its outcome is stored, so each earlier request is seen in one or the other.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from lettrine.errors import Refused
from lettrine.streams.bus import Bus
from lettrine.streams.client import Script
from lettrine.streams.envelopes import REQUEST_LIFE_MS

LIFE_MS = 3 * REQUEST_LIFE_MS
"""A request whose outcome is unknown keeps its place for as long as it could still be carried out."""

_RESERVE = Script("""#!lua
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', ARGV[2] - ARGV[3])
redis.call('ZREM', KEYS[1], ARGV[1])
local earlier = redis.call('ZRANGE', KEYS[1], 0, -1)
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[3])
return earlier
""")


@asynccontextmanager
async def reserved(bus: Bus, key: str, name: str) -> AsyncIterator[set[str]]:
    """Reserve a place under `name`, and yield the names of the other reservations."""
    client = bus.client_for(key)
    earlier = await client.run(_RESERVE, [key], name, bus.now(), LIFE_MS)
    try:
        yield {each.decode() for each in earlier}
    except Refused:
        client.send("ZREM", key, name)
        raise
    client.send("ZREM", key, name)
