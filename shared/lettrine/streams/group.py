"""Sharing streams among replicas: each entry goes to one, and to another if that one dies."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from itertools import count

from redis.exceptions import ResponseError

from lettrine.errors import Unavailable
from lettrine.streams.client import Client, Script
from lettrine.streams.connection import RedisCommand
from lettrine.streams.entries import StreamEntry, entries_of
from lettrine.streams.reader import BLOCK_SECONDS, NoGroup, Reader
from lettrine.streams.topology import RETRY_SECONDS

Handle = Callable[[list[StreamEntry]], Awaitable[None]]

READ_COUNT = 64
FORGET_AFTER_MS = 60_000
FORGET_EVERY = 20

# After the date has stepped back, Redis takes an entry that it handed out before for brand new until the
# date has caught up. Handing it to its holder again starts its count from now.
_CLAIM = Script(f"""#!lua flags=allow-oom
local group, consumer, idle_ms, cursor = unpack(ARGV)
for _, held in ipairs(redis.call('XPENDING', KEYS[1], group, cursor, '+', {10 * READ_COUNT})) do
  if held[3] <= 0 then redis.call('XCLAIM', KEYS[1], group, held[2], 0, held[1], 'JUSTID') end
end
return redis.call('XAUTOCLAIM', KEYS[1], group, consumer, idle_ms, cursor, 'COUNT', {READ_COUNT})
""")

# A script, so that no entry can reach a consumer between the look and its removal.
_FORGET = Script("""#!lua flags=allow-oom
for _, consumer in ipairs(redis.call('XINFO', 'CONSUMERS', KEYS[1], ARGV[1])) do
  local name, pending, idle = consumer[2], consumer[4], consumer[6]
  if pending == 0 and idle > tonumber(ARGV[2]) then
    redis.call('XGROUP', 'DELCONSUMER', KEYS[1], ARGV[1], name)
  end
end
""")


class Group:
    """One consumer of a group. An entry that nobody acknowledges within `claim_seconds` comes again."""

    def __init__(
        self, client: Client, streams: Sequence[str], name: str, consumer: str, claim_seconds: float
    ) -> None:
        self._client = client
        self._streams = streams
        self._name = name
        self._consumer = consumer
        self._claim_seconds = claim_seconds
        self._held: set[tuple[str, bytes]] = set()

    async def consume(self, handle: Handle) -> None:
        """Hand over entries, in no promised order. No more are read until `handle` returns."""
        async with asyncio.TaskGroup() as tasks:
            for together in await self._client.topology.by_slot(self._streams):
                tasks.create_task(self._read(together, handle))
            for stream in self._streams:
                tasks.create_task(self._claim(stream, handle))

    def acknowledge(self, entry: StreamEntry) -> None:
        self._client.send("XACK", entry.stream, self._name, entry.id)
        self.release(entry)

    def release(self, entry: StreamEntry) -> None:
        """Give up an entry for now."""
        self._held.discard((entry.stream, entry.id))

    async def _read(self, streams: Sequence[str], handle: Handle) -> None:
        reader = Reader(self._client, streams[0])
        read: RedisCommand = (
            *("XREADGROUP", "GROUP", self._name, self._consumer, "COUNT", READ_COUNT),
            *("BLOCK", BLOCK_SECONDS * 1000, "STREAMS"),
            *streams,
            *[">"] * len(streams),
        )
        try:
            while True:
                try:
                    await self._hand_over(await reader.read(read) or [], handle)
                except NoGroup:
                    await self._create(streams)
        finally:
            reader.close()

    async def _create(self, streams: Sequence[str]) -> None:
        calls = [
            self._client.call("XGROUP", "CREATE", stream, self._name, 0, "MKSTREAM") for stream in streams
        ]
        # Another replica may have made it first, which is an error too.
        if b"OK" not in await asyncio.gather(*calls, return_exceptions=True):
            await asyncio.sleep(RETRY_SECONDS)

    async def _claim(self, stream: str, handle: Handle) -> None:
        idle_ms = round(self._claim_seconds * 1000)
        for look in count():
            await asyncio.sleep(self._claim_seconds / 2)
            # The group may be missing, until the reader has made it again.
            with suppress(Unavailable, ResponseError):
                await self._claim_from(stream, idle_ms, handle)
                if look % FORGET_EVERY == 0:
                    await self._client.run(_FORGET, [stream], self._name, FORGET_AFTER_MS)

    async def _claim_from(self, stream: str, idle_ms: int, handle: Handle) -> None:
        cursor = b"0"
        while cursor != b"0-0":
            cursor, found, *_ = await self._client.run(
                _CLAIM, [stream], self._name, self._consumer, idle_ms, cursor
            )
            await self._hand_over(entries_of(stream, found), handle)

    async def _hand_over(self, entries: list[StreamEntry], handle: Handle) -> None:
        fresh = [entry for entry in entries if (entry.stream, entry.id) not in self._held]
        if fresh:
            self._held.update([(entry.stream, entry.id) for entry in fresh])
            await handle(fresh)
