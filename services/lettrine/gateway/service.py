"""The gateway's process: the application on uvicorn, beside the feed."""

import asyncio
import socket
from contextlib import AbstractContextManager, nullcontext, suppress
from ipaddress import ip_address

import uvicorn

from lettrine.gateway.accounts.names_in_redis import read_identities, write_moderation
from lettrine.gateway.app import create_app
from lettrine.gateway.context import Gateway
from lettrine.gateway.monitoring.backups import note_backup
from lettrine.gateway.notifications.routes import find_addressee
from lettrine.gateway.transport.bodies import MAX_BODY_BYTES
from lettrine.gateway.transport.socket_protocol import SocketProtocol
from lettrine.gateway.transport.sockets import serving_sockets
from lettrine.messages.backups import NoteBackup
from lettrine.messages.gateway import ApplyModeration, EndSignIns, FindLiveIdentities, ShowAddress
from lettrine.messages.notifications import DropSubscription, FindAddressee
from lettrine.runtime.listening import listen
from lettrine.runtime.permissions import require_channels
from lettrine.runtime.process import Process
from lettrine.runtime.settings import Settings, SettingsError
from lettrine.streams import keys

SHUTDOWN_SECONDS = 5
FIRST_READING_SECONDS = 1


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Leave signals to the process, which handles them alike for every service."""
        return nullcontext()


async def serve(process: Process) -> None:
    settings, store, bus = process.settings, process.store, process.bus
    handed = settings.listen_fd
    listener = listen(settings.host, settings.port) if handed is None else socket.socket(fileno=handed)
    for_metrics = _listen_for_metrics(settings)
    gateway = Gateway(settings, store, bus)
    server = _Server(
        uvicorn.Config(
            serving_sockets(create_app(gateway)),
            interface="asgi3",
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
            ws=SocketProtocol,
            ws_per_message_deflate=False,
        )
    )
    process.keep_running(require_channels(store, keys.stream_feed("nothing"), "LETTRINE_REDIS_URL"))
    for client in bus.clients if settings.bus_url else ():
        process.keep_running(require_channels(client, keys.table_feed("nothing"), "LETTRINE_BUS_URL"))
    process.keep_running(gateway.hub.run(store))
    # Or the first requests would get 503 for want of the time. If Redis is away, pages are still served.
    with suppress(TimeoutError):
        await asyncio.wait_for(bus.time.known.wait(), FIRST_READING_SECONDS)
    process.keep_running(gateway.token_revocation.run(store))
    process.keep_running(gateway.presence.run())
    process.keep_running(gateway.table_updates.run())
    process.keep_running(gateway.room_counter.run())
    process.keep_running(gateway.heartbeat.run())
    process.keep_running(gateway.online.run())
    tokens = gateway.identities.tokens

    async def show_address(_request: ShowAddress, _at: int) -> str:
        host, port, *_ = listener.getsockname()
        host = "localhost" if ip_address(host).is_unspecified else f"[{host}]" if ":" in host else host
        return f"http://{host}:{port}"

    for_commands = (
        NoteBackup.answered_by(lambda request, _at: note_backup(store, request.outcome)),
        ShowAddress.answered_by(show_address),
    )
    process.respond_to_command_line(*for_commands)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(server.serve([listener, *for_metrics]))
        await process.respond(
            *for_commands,
            ApplyModeration.answered_by(lambda it, _at: write_moderation(store, it.player, it.moderation)),
            FindAddressee.answered_by(lambda request, _at: find_addressee(gateway, request)),
            DropSubscription.answered_by(lambda it, _at: gateway.subscriptions.drop(it.player, it.endpoint)),
            FindLiveIdentities.answered_by(lambda request, _at: read_identities(store, request.players)),
            EndSignIns.answered_by(lambda request, _at: tokens.end_all(request.player, request.revocations)),
        )
        server.should_exit = True


def _listen_for_metrics(settings: Settings) -> list[socket.socket]:
    try:
        return [listen(settings.host, settings.metrics_port)] if settings.metrics_port else []
    except SettingsError as error:
        raise SettingsError(f"LETTRINE_METRICS_PORT is wrong. {error}") from None
