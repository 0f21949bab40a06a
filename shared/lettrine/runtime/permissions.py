"""Stopping a service whose Redis user may not use pub/sub, since sockets would then get no events."""

import asyncio

from redis.exceptions import NoPermissionError

from lettrine.errors import Unavailable
from lettrine.runtime.settings import SettingsError
from lettrine.streams.client import Client

RETRY_SECONDS = 1


async def require_channels(client: Client, channel: str, variable: str) -> None:
    """Return once `client` has published on `channel`. `variable` is the setting that gave its URL."""
    while True:
        try:
            await client.call("SPUBLISH", channel, "")
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
        except NoPermissionError:
            cause = "its Redis user may not use pub/sub. Add `&* +@pubsub` to that user's access list."
            raise SettingsError(f"{variable} is wrong: {cause}") from None
        else:
            return
