"""The life of a service's process: connect, serve, and on a signal finish what is in hand."""

import asyncio
import gc
import signal
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any

import uvloop

from lettrine.runtime.logs import configure_logs
from lettrine.runtime.settings import Settings, SettingsError
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client
from lettrine.streams.responder import Handler, Responder


@dataclass(frozen=True)
class Process:
    """What a service is given. `store` is the durable Redis."""

    service: str
    settings: Settings
    store: Client
    bus: Bus
    stopping: asyncio.Event
    _background: Callable[[Coroutine[Any, Any, None]], None]

    def keep_running(self, loop: Coroutine[Any, Any, None]) -> None:
        """Run `loop` beside the service until it stops. If the loop fails, so does the process."""
        self._background(loop)

    async def respond(self, accepted: Any, handler: Handler) -> None:
        """Answer this service's requests, which are of type `accepted`, until told to stop."""
        await Responder(self.bus, self.store, self.service, accepted, handler).respond_until(self.stopping)


def run_service(name: str, serve: Callable[[Process], Awaitable[None]], settings: Settings) -> None:
    """Run `serve`, which returns once `stopping` is set and its work in hand is done."""
    if settings.redis_url is None:
        raise SettingsError("Set LETTRINE_REDIS_URL to the Redis that the services share.")
    try:
        store, bus = Client(settings.redis_url), Client(settings.bus_url or settings.redis_url)
    except (ValueError, TypeError) as error:
        raise SettingsError(f"LETTRINE_REDIS_URL or LETTRINE_BUS_URL is wrong: {error}") from None
    configure_logs(name, settings.log_level)
    # Modules live for ever, and a turn makes few cycles: the default pace rescans them for nothing.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    uvloop.run(_run(name, serve, settings, store, Bus(bus, name)))


async def _run(
    name: str, serve: Callable[[Process], Awaitable[None]], settings: Settings, store: Client, bus: Bus
) -> None:
    stopping = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    loops: list[asyncio.Task[None]] = []
    async with asyncio.TaskGroup() as tasks:
        process = Process(
            name, settings, store, bus, stopping, lambda loop: loops.append(tasks.create_task(loop))
        )
        process.keep_running(store.write())
        process.keep_running(bus.run())
        await serve(process)
        await bus.drain()
        for loop in loops:
            loop.cancel()
