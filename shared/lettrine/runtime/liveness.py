"""A sign of life that a health check can read without starting Python."""

import asyncio
from contextlib import suppress
from pathlib import Path

from lettrine.errors import Unavailable
from lettrine.runtime.settings import SettingsError
from lettrine.streams.client import Client

TOUCH_SECONDS = 2


async def show_life(path: Path, *clients: Client) -> None:
    """Keep touching `path` while the event loop turns and each of `clients` answers."""
    while True:
        with suppress(Unavailable):
            for client in clients:
                await client.now()
            _touch(path)
        await asyncio.sleep(TOUCH_SECONDS)


def _touch(path: Path) -> None:
    try:
        path.touch()
    except OSError as error:
        raise SettingsError(f"LETTRINE_ALIVE_FILE cannot be written: {error.strerror}.") from None
