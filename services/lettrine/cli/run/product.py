"""Claim the folder and the port, start everything, and say when a game can be played."""

import http.client
import json
import os
import signal
import socket
import sys
import tempfile
import threading
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from lettrine.cli.run import redis_server
from lettrine.cli.run.folder import claim
from lettrine.cli.run.supervisor import Child, Supervisor
from lettrine.request import Service
from lettrine.runtime.listening import listen
from lettrine.runtime.settings import Settings, SettingsError, unusable_folder

LOOK_SECONDS = 0.05
HOPELESS_DEATHS = 4
STORES = ("LETTRINE_REDIS_URL", "LETTRINE_BUS_URL", "LETTRINE_DATABASE_URL")


def run_product(host: str, port: int, folder: Path, settings: Settings) -> None:
    """Return once told to stop. Raise SettingsError if the product cannot start."""
    with ExitStack() as stack:
        held = claim(folder)
        listener = stack.enter_context(listen(host, port))
        program = None if settings.redis_url else redis_server.find_redis()

        stopping = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, lambda *_: stopping.set())
        scratch = Path(
            stack.enter_context(
                tempfile.TemporaryDirectory(prefix=redis_server.SCRATCH_PREFIX, dir=redis_server.short_temp())
            )
        )
        variables = {"LETTRINE_DATA": str(folder)}
        variables |= {name: os.environ[name] for name in STORES if os.environ.get(name)}
        servers = []
        if program:
            try:
                (folder / "redis").mkdir(mode=0o700, exist_ok=True)
                log = stack.enter_context((folder / "redis.log").open("wb"))
            except OSError as error:
                raise unusable_folder(folder, error) from None
            store, bus = scratch / redis_server.STORE_SOCKET, scratch / "bus.sock"
            commands = {
                "redis": redis_server.durable(program, store, folder / "redis"),
                "bus": redis_server.volatile(program, bus),
            }
            servers = [
                Child(name, command, redis_server.environment(), output=log)
                for name, command in commands.items()
            ]
            variables |= {
                "LETTRINE_REDIS_URL": redis_server.url_of(store),
                "LETTRINE_BUS_URL": redis_server.url_of(bus),
            }

        # Where an operator finds this server's processes and its Redis.
        state = folder / "run.json"
        stack.callback(state.unlink, missing_ok=True)
        supervisor = Supervisor(
            held, scratch, lambda pids: _write(state, {"pids": pids, "settings": variables})
        )
        stack.callback(supervisor.stop)
        supervisor.start(servers)
        supervisor.start([_service(each, variables, listener) for each in Service if each != Service.WORKERS])
        if url := _ready(supervisor, listener, folder, stopping):
            # Last, since their queues can wait and they are the slowest to start.
            supervisor.start([_service(Service.WORKERS, variables, listener)])
            print(f"Lettrine is ready at {url}", flush=True)
        while not stopping.wait(LOOK_SECONDS):
            supervisor.revive()


def _service(service: Service, variables: dict[str, str], listener: socket.socket) -> Child:
    # -P keeps the current folder off the import path.
    command = [sys.executable, "-P", "-m", "lettrine.cli", "serve", service.value]
    if service is not Service.GATEWAY:
        return Child(service.value, command, os.environ | variables)
    # We keep the socket, so that connections wait for a gateway that is restarting.
    handed = {"LETTRINE_LISTEN_FD": str(listener.fileno())}
    return Child(service.value, command, os.environ | variables | handed, (listener.fileno(),))


def _ready(
    supervisor: Supervisor, listener: socket.socket, folder: Path, stopping: threading.Event
) -> str | None:
    """Return the server's URL once it can serve a game, or None if told to stop first."""
    host, port = listener.getsockname()[:2]
    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    while not stopping.wait(LOOK_SECONDS):
        supervisor.revive()
        if _is_healthy(local, port):
            return f"http://[{local}]:{port}" if ":" in local else f"http://{local}:{port}"
        if any(child.early_deaths >= HOPELESS_DEATHS for child in supervisor.children):
            # Those that started later may only be failing with it.
            child = next(each for each in supervisor.children if each.early_deaths >= HOPELESS_DEATHS - 1)
            where = folder / "redis.log" if child.output else "the lines above"
            raise SettingsError(f"{child.name} cannot start. See {where}.")
    return None


def _is_healthy(host: str, port: int) -> bool:
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=2)) as connection:
            connection.request("GET", "/health")
            return connection.getresponse().status == http.client.OK
    except (OSError, http.client.HTTPException):
        return False


def _write(path: Path, content: object) -> None:
    draft = path.with_suffix(".tmp")
    # A full disk is just when Redis needs restarting, so it must not stop us.
    with suppress(OSError):
        draft.touch(0o600)  # A URL may hold a password.
        draft.write_text(json.dumps(content))
        draft.replace(path)
