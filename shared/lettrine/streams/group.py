"""Sharing streams among replicas: each entry goes to one, and to another if that one dies."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from redis.exceptions import ResponseError

from lettrine.streams.client import Client, Script
from lettrine.streams.connection import RedisCommand, Unavailable
from lettrine.streams.entries import Entry, entries_of, entries_read
from lettrine.streams.follow import BLOCK_SECONDS, RETRY_SECONDS

Handle = Callable[[list[Entry]], Awaitable[None]]

READ_COUNT = 64
FORGET_AFTER_MS = 60_000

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
            tasks.create_task(self._read(handle))
            tasks.create_task(self._claim(handle))

    def acknowledge(self, entry: Entry) -> None:
        self._client.send("XACK", entry.stream, self._name, entry.id)
        self.release(entry)

    def release(self, entry: Entry) -> None:
        """Give up an entry for now."""
        self._held.discard((entry.stream, entry.id))

    async def _read(self, handle: Handle) -> None:
        connection = self._client.blocking_connection()
        read: RedisCommand = (
            *("XREADGROUP", "GROUP", self._name, self._consumer, "COUNT", READ_COUNT),
            *("BLOCK", BLOCK_SECONDS * 1000, "STREAMS", *self._streams, *[">"] * len(self._streams)),
        )
        try:
            while True:
                try:
                    (reply,) = await connection.exchange([read], BLOCK_SECONDS)
                    if isinstance(reply, Exception):
                        await self._create()
                    else:
                        await self._hand_over(entries_read(reply), handle)
                except Unavailable:
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            await connection.close()

    async def _create(self) -> None:
        created = False
        for stream in self._streams:
            with suppress(ResponseError):
                created |= bool(
                    await self._client.call("XGROUP", "CREATE", stream, self._name, 0, "MKSTREAM")
                )
        if not created:
            raise Unavailable("the group cannot be read")

    async def _claim(self, handle: Handle) -> None:
        idle_ms = round(self._claim_seconds * 1000)
        while True:
            await asyncio.sleep(self._claim_seconds / 2)
            for stream in self._streams:
                # The group may be missing, until the reader has made it again.
                with suppress(Unavailable, ResponseError):
                    await self._claim_from(stream, idle_ms, handle)
                    await self._client.run(_FORGET, [stream], self._name, FORGET_AFTER_MS)

    async def _claim_from(self, stream: str, idle_ms: int, handle: Handle) -> None:
        cursor = b"0"
        while cursor != b"0-0":
            cursor, found, *_ = await self._client.call(
                "XAUTOCLAIM", stream, self._name, self._consumer, idle_ms, cursor, "COUNT", READ_COUNT
            )
            await self._hand_over(entries_of(stream, found), handle)

    async def _hand_over(self, entries: list[Entry], handle: Handle) -> None:
        fresh = [entry for entry in entries if (entry.stream, entry.id) not in self._held]
        if fresh:
            self._held.update([(entry.stream, entry.id) for entry in fresh])
            await handle(fresh)
