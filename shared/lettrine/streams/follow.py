"""Reading streams that every reader needs whole: replies, and the feed."""

import asyncio
import time
from collections.abc import Callable, Sequence

from lettrine.streams.client import Client
from lettrine.streams.connection import RedisCommand
from lettrine.streams.entries import StreamEntry
from lettrine.streams.reader import BLOCK_SECONDS, Reader

READ_COUNT = 500
RETENTION_SECONDS = 20
"""How long a followed stream keeps an entry."""

Handle = Callable[[StreamEntry], None]
Missed = Callable[[Sequence[str]], None]


async def follow(
    client: Client, streams: Sequence[str], handle: Handle, missed: Missed, *, expiring: bool = False
) -> None:
    """Hand over each entry of `streams`, from the oldest kept, for ever.

    Tell `missed` which streams may have lost entries: after an outage, or after falling so far
    behind that they were trimmed. Entries may then come again.

    A stream that is `expiring` is read from its start after each silence. If it has been made anew since
    the date stepped back, its entries are numbered below the last one read.
    """
    async with asyncio.TaskGroup() as tasks:
        for together in await client.topology.by_slot(streams):
            tasks.create_task(_follow(Reader(client, together[0]), together, handle, missed, expiring))


async def _follow(
    reader: Reader, streams: Sequence[str], handle: Handle, missed: Missed, expiring: bool
) -> None:
    read: RedisCommand = ("XREAD", "COUNT", READ_COUNT, "BLOCK", BLOCK_SECONDS * 1000, "STREAMS", *streams)
    cursors, caught_up, broken = dict.fromkeys(streams, b"0"), time.monotonic(), False
    while True:
        entries = await reader.read((*read, *cursors.values()))
        if entries is None:
            # A Redis that took over may number its entries below our cursors.
            cursors, broken = dict.fromkeys(streams, b"0"), True
            continue
        if expiring and not entries:
            cursors = dict.fromkeys(streams, b"0")
        for entry in entries:
            cursors[entry.stream] = entry.id
            handle(entry)
        now = time.monotonic()
        if broken or now - caught_up > RETENTION_SECONDS / 2:
            missed(streams)
            caught_up, broken = now, False
        elif len(entries) < READ_COUNT:
            caught_up = now
