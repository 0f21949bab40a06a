"""Reading a stream that every reader needs whole: a process's replies, or the sign-outs."""

import time
from collections.abc import Callable
from contextlib import closing

from lettrine.streams.client import Client
from lettrine.streams.connection import RedisCommand
from lettrine.streams.entries import StreamEntry
from lettrine.streams.reader import BLOCK_SECONDS, Reader

READ_COUNT = 500
RETENTION_SECONDS = 20
"""How long a followed stream keeps an entry."""


async def follow(
    client: Client,
    stream: str,
    handle: Callable[[StreamEntry], None],
    missed: Callable[[], None] = lambda: None,
    *,
    expiring: bool = False,
) -> None:
    """Hand over each entry of `stream`, from the oldest kept, for ever.

    Call `missed` if entries may have been lost: after an outage, or after falling so far behind that they
    were trimmed. Entries may then come again.

    A stream that is `expiring` is read from its start after each silence. If it has been made anew since
    the date stepped back, its entries are numbered below the last one read.
    """
    await client.topology.known.wait()
    read: RedisCommand = ("XREAD", "COUNT", READ_COUNT, "BLOCK", BLOCK_SECONDS * 1000, "STREAMS", stream)
    cursor, caught_up, broken = b"0", time.monotonic(), False
    with closing(Reader(client, stream)) as reader:
        while True:
            entries = await reader.read((*read, cursor))
            if entries is None:
                # A Redis that took over may number its entries below our cursor.
                cursor, broken = b"0", True
                continue
            if expiring and not entries:
                cursor = b"0"
            for entry in entries:
                cursor = entry.id
                handle(entry)
            now = time.monotonic()
            if broken or now - caught_up > RETENTION_SECONDS / 2:
                missed()
                caught_up, broken = now, False
            elif len(entries) < READ_COUNT:
                caught_up = now
