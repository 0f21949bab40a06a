"""One kind's streams, in a form that any Redis or cluster can take back.

Only facts are saved. Deadlines, listings and work are made again from them, by the usual append.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence

from msgspec import Struct, field

from lettrine.eventstore.kind import H, L, StreamKind
from lettrine.eventstore.redis_streams import RedisStreams
from lettrine.streams import keys
from lettrine.streams.client import Client, Script
from lettrine.streams.scanning import scan

_READ_WHOLE = Script("""#!lua flags=no-writes
return {redis.call('XRANGE', KEYS[1], '-', '+'), redis.call('HGETALL', KEYS[2]), redis.call('GET', KEYS[3])}
""")


class SavedStream(Struct, frozen=True, omit_defaults=True):
    """`entries` are a hash's fields and values, in turn."""

    id: str
    attachment: bytes = field(name="seed")
    lines: list[str]
    entries: list[bytes] = []


class SavedOutages(Struct, frozen=True):
    """A partition's outages, and the last time that it is known to have been up."""

    outages: list[bytes]
    up_at: int


async def saved_streams(kind: StreamKind[L, H], store: Client) -> AsyncIterator[list[SavedStream]]:
    """Yield them in batches. Each is whole, as of some moment."""

    async def saved(stream: str) -> SavedStream | None:
        held = kind.keys.events(stream), kind.keys.entries(stream), kind.attachment(stream)
        found, entries, attachment = await store.run(_READ_WHOLE, held)
        lines = [fields[1].decode() for _, fields in found]
        return SavedStream(stream, attachment, lines, entries) if attachment and lines else None

    seen: set[str] = set()
    async for found in scan(store, kind.keys.all_events):
        # A scan can give a key twice, and a restore must not mix two copies of a stream.
        new = set(map(keys.stream_in, found)) - seen
        seen |= new
        yield [each for each in await asyncio.gather(*map(saved, sorted(new))) if each]


async def restore_stream(kind: StreamKind[L, H], store: Client, saved: SavedStream) -> bool:
    """Tell whether the stream was new."""
    steps = kind.fold(text.encode() for text in saved.lines)
    await store.call("SET", kind.attachment(saved.id), saved.attachment)
    if saved.entries:
        await store.call("HSET", kind.keys.entries(saved.id), *saved.entries)
    return await RedisStreams(kind, store, replicated=False).append(None, steps)


async def saved_outages(named: keys.StreamKeys, store: Client) -> list[SavedOutages]:
    """Return them by partition."""

    async def saved(partition: int) -> SavedOutages:
        last, hourly = await store.call("MGET", named.heartbeat(partition), named.hourly_heartbeat(partition))
        outages = await store.call("LRANGE", named.outages(partition), 0, -1)
        return SavedOutages(outages, int(last or hourly or await store.now()))

    return [await saved(partition) for partition in keys.PARTITIONS]


async def restore_outages(named: keys.StreamKeys, store: Client, saved: Sequence[SavedOutages]) -> None:
    """The time since the server was last up counts as one more."""
    now = max(await store.now(), *[each.up_at for each in saved])
    for partition, each in enumerate(saved):
        await store.call("RPUSH", named.outages(partition), *each.outages, f"{each.up_at} {now}")
        await store.call("SET", named.heartbeat(partition), now)
        await store.call("ZADD", keys.latest_time(partition), "GT", now, "at")
