"""Telling the game service that turns can get through, which is what makes its clocks run."""

import asyncio
from types import NoneType

from lettrine.messages.requests import Beat
from lettrine.streams.bus import Bus

BEAT_SECONDS = 0.5
PATIENCE_SECONDS = 1.5


def beat(bus: Bus) -> asyncio.Future[None]:
    """Return the answer to come, which raises Unavailable unless a turn could be taken now."""
    return bus.ask("game", Beat(), NoneType, PATIENCE_SECONDS)


async def keep_beating(bus: Bus) -> None:
    while True:
        # Cancelled, since nothing hangs on the answer.
        beat(bus).cancel()
        await asyncio.sleep(BEAT_SECONDS)
