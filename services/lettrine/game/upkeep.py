"""What the game service does unasked. Every replica does it, and repeats are harmless."""

import asyncio
from contextlib import suppress

import structlog
from redis.exceptions import ResponseError

from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.connection import Unavailable
from lettrine.streams.follow import RETENTION_SECONDS
from lettrine.streams.topology import RETRY_SECONDS

log = structlog.get_logger(__name__)


async def trim_feeds(store: Client) -> None:
    """A gateway that falls further behind than the feed goes back asks for the events instead."""
    while True:
        await asyncio.sleep(RETENTION_SECONDS / 4)
        with suppress(Unavailable):
            oldest = await store.now() - RETENTION_SECONDS * 1000
            for partition in keys.PARTITIONS:
                store.send("XTRIM", keys.feed(partition), "MINID", oldest)


async def warn_unless_durable(store: Client) -> None:
    """Say so once if this Redis can lose an acknowledged turn."""
    wanted = {b"appendonly": b"yes", b"appendfsync": b"always", b"maxmemory-policy": b"noeviction"}
    while True:
        try:
            found = await store.call("CONFIG", "GET", *wanted)
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
            continue
        except ResponseError:
            log.warning("redis does not show its settings, so it may lose games")
            return
        for name, value in zip(found[::2], found[1::2], strict=True):
            if value != wanted[name]:
                log.warning("redis may lose games", setting=name.decode(), needed=wanted[name].decode())
        return
