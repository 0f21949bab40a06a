"""A bus for a few requests, in a process that has none running, such as a Celery worker."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from lettrine.errors import Unavailable
from lettrine.runtime.settings import Settings
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client

CONNECT_SECONDS = 4


@asynccontextmanager
async def brief_bus(settings: Settings, sender: str) -> AsyncIterator[Bus]:
    """If Redis does not answer in time, each request raises Unavailable."""
    if settings.redis_url is None:
        raise Unavailable("LETTRINE_REDIS_URL is not set")
    store = Client(settings.redis_url)
    bus = Bus(Client(settings.requests_url), store, sender)
    running = asyncio.create_task(store.write()), asyncio.create_task(bus.run())
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(bus.time.known.wait(), CONNECT_SECONDS)
        yield bus
    finally:
        for task in running:
            task.cancel()
