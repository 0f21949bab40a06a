"""Reading streams that every reader needs whole: replies, and the feed."""

import asyncio
import time
from collections.abc import Callable, Sequence

from lettrine.streams.client import Client
from lettrine.streams.connection import RedisCommand, Unavailable
from lettrine.streams.entries import Entry, entries_read

BLOCK_SECONDS = 2
RETRY_SECONDS = 0.1
READ_COUNT = 500
KEPT_SECONDS = 20
"""How long a followed stream keeps an entry."""


async def follow(
    client: Client, streams: Sequence[str], handle: Callable[[Entry], None], missed: Callable[[], None]
) -> None:
    """Hand over each entry of `streams`, from the oldest kept, for ever.

    Call `missed` when entries may have been lost: after an outage, or after falling so far behind
    that they were trimmed. Entries may then come again.
    """
    connection = client.blocking_connection()
    read: RedisCommand = ("XREAD", "COUNT", READ_COUNT, "BLOCK", BLOCK_SECONDS * 1000, "STREAMS", *streams)
    cursors, caught_up, broken = dict.fromkeys(streams, b"0"), time.monotonic(), False
    while True:
        try:
            (reply,) = await connection.exchange([(*read, *cursors.values())], BLOCK_SECONDS)
        except Unavailable as error:
            reply = error
        if isinstance(reply, Exception):
            # A Redis that took over may number its entries below our cursors.
            cursors, broken = dict.fromkeys(streams, b"0"), True
            await asyncio.sleep(RETRY_SECONDS)
            continue
        entries = entries_read(reply)
        for entry in entries:
            cursors[entry.stream] = entry.id
            handle(entry)
        now = time.monotonic()
        if broken or now - caught_up > KEPT_SECONDS / 2:
            missed()
            caught_up, broken = now, False
        elif len(entries) < READ_COUNT:
            caught_up = now
