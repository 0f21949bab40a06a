"""The life of a service's process: connect, serve, and on a signal finish what is in hand."""

import asyncio
import gc
import resource
import signal
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import uvloop

from lettrine.request import Handler
from lettrine.runtime.liveness import show_life
from lettrine.runtime.logs import configure_logs
from lettrine.runtime.settings import Settings, SettingsError
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client
from lettrine.streams.responder import Responder
from lettrine.streams.work import WorkItem, work_through


@dataclass(frozen=True)
class Process:
    """What a service is given. `store` is the durable Redis."""

    service: str
    settings: Settings
    store: Client
    bus: Bus
    stopping: asyncio.Event
    tasks: asyncio.TaskGroup
    loops: list[asyncio.Task[None]] = field(default_factory=list)

    def keep_running(self, loop: Coroutine[Any, Any, None]) -> None:
        """Run `loop` beside the service until it stops. If the loop fails, so does the process."""
        self.loops.append(self.tasks.create_task(loop))

    def work_on(
        self,
        kind: keys.Work,
        work: Callable[[WorkItem], Awaitable[None]],
        *,
        at_once: int,
        retry_seconds: float,
    ) -> None:
        """Keep doing `work` on each item that is queued for it."""
        queues, name = keys.all_work(kind), self.bus.name

        async def keep_working() -> None:
            await self.bus.time.known.wait()
            await work_through(self.store, queues, name, work, at_once=at_once, retry_seconds=retry_seconds)

        self.keep_running(keep_working())

    async def respond(self, *handlers: Handler) -> None:
        """Answer this service's requests until told to stop."""
        async with asyncio.TaskGroup() as tasks:
            for client in self.bus.clients:
                responder = Responder(self.bus, client, self.store, self.service, handlers)
                tasks.create_task(responder.respond_until(self.stopping))

    def respond_to_command_line(self, *handlers: Handler) -> None:
        """Answer these through the store as well, which is the only Redis that a command must know."""
        if self.bus.client.url != self.store.url:
            bus = Bus(Client(self.store.url), self.store, self.service, even_if_full=True)
            self.keep_running(bus.run())
            responder = Responder(bus, bus.client, self.store, self.service, handlers)
            self.keep_running(responder.respond_until(self.stopping))

    async def finish(self) -> None:
        """Send the last replies, and end the loops."""
        await self.bus.drain()
        for loop in self.loops:
            loop.cancel()
        await asyncio.wait(self.loops)


def run_service(name: str, serve: Callable[[Process], Awaitable[None]], settings: Settings) -> None:
    """Run `serve`, which returns once `stopping` is set and its work in hand is done."""
    if settings.redis_url is None:
        raise SettingsError("Set LETTRINE_REDIS_URL to the Redis that the services share.")
    try:
        store, (bus, *others) = Client(settings.redis_url), map(Client, settings.bus_urls)
    except (ValueError, TypeError) as error:
        raise SettingsError(f"LETTRINE_REDIS_URL or LETTRINE_BUS_URL is wrong: {error}") from None
    configure_logs(name, settings.log_level)
    _allow_many_descriptors()
    # Modules live for ever, and a turn makes few cycles: the default pace rescans them for nothing.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    uvloop.run(_run(name, serve, settings, store, Bus(bus, store, name, others=others)))


async def _run(
    name: str, serve: Callable[[Process], Awaitable[None]], settings: Settings, store: Client, bus: Bus
) -> None:
    stopping = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    async with asyncio.TaskGroup() as tasks:
        process = Process(name, settings, store, bus, stopping, tasks)
        process.keep_running(store.write())
        process.keep_running(bus.run())
        if settings.alive_file:
            process.keep_running(show_life(Path(settings.alive_file), store, *bus.clients))
        await serve(process)
        await process.finish()


def _allow_many_descriptors() -> None:
    """The usual limit is 1,024 or less, and each socket takes one."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (10_240, 100_000):
        with suppress(ValueError, OSError):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
