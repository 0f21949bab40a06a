"""The gateway's process: the application on uvicorn, beside the feed."""

import asyncio
import socket
from contextlib import AbstractContextManager, nullcontext

import uvicorn

from lettrine.gateway.app import create_app
from lettrine.gateway.context import Gateway
from lettrine.gateway.heartbeat import Heartbeat
from lettrine.gateway.identities import Identities
from lettrine.gateway.limits import MAX_BODY_BYTES, Limits
from lettrine.gateway.live.capacity import Capacity
from lettrine.gateway.live.holders import Holders
from lettrine.gateway.live.hub import Hub
from lettrine.gateway.open_games import OpenGames
from lettrine.gateway.proxy import Proxy
from lettrine.gateway.tables import Tables
from lettrine.runtime.listening import listen
from lettrine.runtime.process import Process

SHUTDOWN_SECONDS = 5


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Leave signals to the process, which handles them alike for every service."""
        return nullcontext()


async def serve(process: Process) -> None:
    settings, store, bus = process.settings, process.store, process.bus
    handed = settings.listen_fd
    listener = listen(settings.host, settings.port) if handed is None else socket.socket(fileno=handed)
    limited, identities = settings.rate_limits == "on", Identities(store, bus)
    gateway = Gateway(
        settings,
        store,
        bus,
        Heartbeat(bus, Proxy(settings.proxy_address) if settings.proxy_address else None),
        Tables(store, bus),
        identities,
        Limits(bus.client, limited),
        OpenGames(store, bus, limited),
        Hub(),
        Holders(identities.sign_ins),
        Capacity(limited),
    )
    server = _Server(
        uvicorn.Config(
            create_app(gateway),
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.trusted_proxies,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
            # Longer than clients and proxies keep theirs, so that it is they who close an idle connection.
            timeout_keep_alive=130,
            # A frame past the body limit is refused with a reason; one past this closes the socket.
            ws_max_size=4 * MAX_BODY_BYTES,
            ws_per_message_deflate=False,
        )
    )
    process.keep_running(gateway.hub.run(store))
    process.keep_running(gateway.holders.run(store))
    process.keep_running(gateway.tables.run(gateway.hub.nudge))
    process.keep_running(gateway.heartbeat.run())
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(server.serve([listener]))
        await process.stopping.wait()
        server.should_exit = True
