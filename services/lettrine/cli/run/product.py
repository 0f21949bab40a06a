"""Claim the folder and the port, start everything, and say when a game can be played."""

import http.client
import json
import os
import signal
import socket
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import IO

from lettrine.cli.backup.schedule import Schedule
from lettrine.cli.run import disk, forking, redis_server
from lettrine.cli.run.allocator import keep_heap_small
from lettrine.cli.run.announcement import LOOPBACKS, announce
from lettrine.cli.run.folder import claim
from lettrine.cli.run.redis_program import find_redis
from lettrine.cli.run.supervisor import LOOPING_DEATHS, Child, Supervisor, tell_operator
from lettrine.cli.services import hide_unused_libraries, serve_until_stopped
from lettrine.request import Service
from lettrine.runtime.listening import listen
from lettrine.runtime.settings import Settings, SettingsError, unusable_folder

LOOK_SECONDS = 0.05
DISK_LOOK_SECONDS = 5
DISK_REMINDER_SECONDS = 3600
MOST_SAID = 1_000_000
REFUSED_STATUS = 2
ENDED_FROM_OUTSIDE = (0, -signal.SIGKILL, -signal.SIGTERM)
DATABASE_SECONDS = 60
NEEDS_THE_DATABASE = "/api/v1/leaderboards/en"
STORES = ("LETTRINE_REDIS_URL", "LETTRINE_BUS_URL", "LETTRINE_DATABASE_URL")


class ServiceRefused(Exception):
    """A service will not start, and has said why itself."""


def run_product(host: str, port: int, folder: Path, settings: Settings) -> None:
    """Return once told to stop. Raise SettingsError, or ServiceRefused, if the product cannot start."""
    with ExitStack() as stack:
        held = stack.enter_context(claim(folder))
        listener = stack.enter_context(listen(host, port))
        if disk.is_full(folder):
            raise SettingsError(disk.full_message(folder))
        program = None if settings.redis_url else find_redis(folder)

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
        variables["LETTRINE_BACKUPS"] = settings.backups
        if settings.backup_dir:
            variables["LETTRINE_BACKUP_DIR"] = str(settings.backup_folder)
        servers: list[Child] = []
        if program:
            try:
                (folder / "redis").mkdir(mode=0o700, exist_ok=True)
                log = stack.enter_context((folder / "redis.log").open("w+b"))
            except OSError as error:
                raise unusable_folder(folder, error) from None
            servers, urls = _redis_servers(program, folder, scratch, log)
            variables |= urls

        # Where an operator finds this server's processes and its Redis.
        state = folder / "run.json"
        stack.callback(state.unlink, missing_ok=True)
        supervisor = Supervisor(
            held, scratch, lambda pids: _write(state, {"pids": pids, "settings": variables})
        )
        stack.callback(supervisor.stop)
        supervisor.start(servers)
        if forking.can_fork():
            keep_heap_small()
            hide_unused_libraries()
            forking.load_shared_modules()
        ready = threading.Event()
        services = {each: _service(each, variables, listener, folder, ready) for each in Service}
        workers = services.pop(Service.WORKERS)
        supervisor.start(list(services.values()))
        # Our own database must open. Another may be away for now, and play does without it.
        paths = ["/health"] if settings.database_url else ["/health", NEEDS_THE_DATABASE]
        if _wait_until_ready(supervisor, listener, paths, stopping):
            ready.set()
            # Last, since their queues can wait and they are the slowest to start.
            supervisor.start([workers])
            announce(*listener.getsockname()[:2])
        backups = Schedule(os.environ | variables, held, supervisor.group)
        stack.callback(backups.stop)
        _watch(supervisor, backups, folder, stopping)


def _redis_servers(
    program: str, folder: Path, scratch: Path, log: IO[bytes]
) -> tuple[list[Child], dict[str, str]]:
    """Return the durable server and the bus, and the variables that lead to them."""
    store, bus = scratch / redis_server.STORE_SOCKET, scratch / "bus.sock"
    read_up_to = 0

    def explain(status: int) -> str | None:
        nonlocal read_up_to
        said = os.pread(log.fileno(), MOST_SAID, read_up_to).decode(errors="replace")
        read_up_to = os.fstat(log.fileno()).st_size
        return redis_server.explain_exit(folder, program, said) if status not in ENDED_FROM_OUTSIDE else None

    shared = partial(Child, environment=redis_server.environment(), output=log)
    servers = [
        shared("redis", redis_server.durable(program, store, folder / "redis"), explain=explain),
        shared("bus", redis_server.volatile(program, bus)),
    ]
    return servers, {
        "LETTRINE_REDIS_URL": redis_server.url_of(store),
        "LETTRINE_BUS_URL": redis_server.url_of(bus),
    }


def _service(
    service: Service, variables: dict[str, str], listener: socket.socket, folder: Path, ready: threading.Event
) -> Child:
    def explain(status: int) -> str | None:
        if status == REFUSED_STATUS and not ready.is_set():
            raise ServiceRefused
        return disk.full_message(folder) if status > 0 and disk.is_full(folder) else None

    # -P keeps the current folder off the import path.
    command = [sys.executable, "-P", "-m", "lettrine.cli", "serve", service.value]
    child = partial(
        Child, service.value, command, explain=explain, main=partial(serve_until_stopped, service)
    )
    if service is not Service.GATEWAY:
        return child(os.environ | variables)
    # We keep the socket, so that connections wait for a gateway that is restarting.
    handed = {"LETTRINE_LISTEN_FD": str(listener.fileno())}
    return child(os.environ | variables | handed, (listener.fileno(),))


def _wait_until_ready(
    supervisor: Supervisor, listener: socket.socket, paths: list[str], stopping: threading.Event
) -> bool:
    """Return True once each of `paths` answers, or False if told to stop first."""
    host, port = listener.getsockname()[:2]
    local = LOOPBACKS.get(host, host)
    began = time.monotonic()
    while not stopping.wait(LOOK_SECONDS):
        supervisor.revive()
        # A large database can take long to migrate, and play does without it meanwhile.
        awaited = paths if time.monotonic() - began < DATABASE_SECONDS else paths[:1]
        if all(_answers(local, port, path) for path in awaited):
            return True
        if any(child.early_deaths >= LOOPING_DEATHS for child in supervisor.children):
            # Those that started later may only be failing with it.
            child = next(each for each in supervisor.children if each.early_deaths >= LOOPING_DEATHS - 1)
            where = child.output.name if child.output else "the lines above"
            raise SettingsError(f"{child.name} cannot start. See {where}, or run `lettrine doctor`.")
    return False


def _watch(supervisor: Supervisor, backups: Schedule, folder: Path, stopping: threading.Event) -> None:
    next_look = 0.0
    while not stopping.wait(LOOK_SECONDS):
        supervisor.revive()
        backups.look()
        if time.monotonic() >= next_look:
            with suppress(OSError):
                next_look = time.monotonic() + DISK_LOOK_SECONDS
                if warning := disk.lack_of_room(folder):
                    tell_operator(warning)
                    next_look += DISK_REMINDER_SECONDS


def _answers(host: str, port: int, path: str) -> bool:
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=2)) as connection:
            connection.request("GET", path)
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
