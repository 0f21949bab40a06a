"""Checking that Redis is set up to keep what it acknowledges."""

import asyncio

import structlog
from redis.exceptions import ResponseError

from lettrine.errors import Unavailable
from lettrine.streams.client import Client
from lettrine.streams.topology import RETRY_SECONDS

log = structlog.get_logger(__name__)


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
