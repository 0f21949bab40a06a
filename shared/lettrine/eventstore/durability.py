"""Checking that Redis is set up to keep what it acknowledges."""

import asyncio

import structlog
from redis.exceptions import ResponseError

from lettrine.errors import Unavailable
from lettrine.streams.client import Client
from lettrine.streams.topology import RETRY_SECONDS

log = structlog.get_logger(__name__)


async def unsafe_settings(store: Client) -> dict[str, str]:
    """Return what each wrong setting must be. Raise ResponseError if this Redis does not show them."""
    needed = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
    found = [each.decode() for each in await store.call("CONFIG", "GET", *needed)]
    return {
        name: needed[name]
        for name, value in zip(found[::2], found[1::2], strict=True)
        if value != needed[name]
    }


async def warn_unless_durable(store: Client) -> None:
    """Say so once if this Redis can lose an acknowledged turn."""
    while True:
        try:
            for name, needed in (await unsafe_settings(store)).items():
                log.warning("redis may lose games", setting=name, needed=needed)
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
            continue
        except ResponseError:
            log.warning("redis does not show its settings, so it may lose games")
        return
