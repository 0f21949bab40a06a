"""Reaching a server's Redis, even when the server is stopped."""

import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import redis
from msgspec.structs import replace

from lettrine.cli import stores
from lettrine.cli.options import fail
from lettrine.cli.run import append_only, redis_server
from lettrine.cli.run.folder import claim
from lettrine.cli.run.redis_program import find_redis
from lettrine.cli.run.supervisor import tell_operator
from lettrine.runtime.settings import Settings, SettingsError


@contextmanager
def with_its_redis(data: Path | None, create: bool) -> Iterator[Settings]:
    """Yield the server's settings. If it has a Redis of its own and is stopped, run that meanwhile."""
    settings = stores.settings_of(data)
    folder = settings.data_dir
    if not stores.is_stopped_with_own_redis(settings):
        yield settings
        return
    if not create and not (folder / "redis").is_dir():
        fail(f"{folder} holds no server. Give --data, or set LETTRINE_REDIS_URL.")
    with ExitStack() as stack:
        try:
            url = stack.enter_context(running_redis(folder))
        except SettingsError as error:
            fail(str(error))
        yield replace(settings, redis_url=url)


@contextmanager
def running_redis(folder: Path) -> Iterator[str]:
    """Run a Redis on a stopped server's folder, and yield its URL. Raise SettingsError if it cannot start."""
    with (
        claim(folder) as held,
        tempfile.TemporaryDirectory(
            prefix=redis_server.SCRATCH_PREFIX, dir=redis_server.short_temp()
        ) as scratch,
    ):
        program = find_redis(folder)
        (folder / "redis").mkdir(mode=0o700, exist_ok=True)
        socket, log = Path(scratch) / redis_server.STORE_SOCKET, Path(scratch) / "redis.log"
        command = [*redis_server.durable(program, socket, folder / "redis"), "--logfile", str(log)]
        # The first may find a torn write, which is then mended.
        for last_try in (False, True):
            log.write_bytes(b"")
            with subprocess.Popen(command, env=redis_server.environment(), pass_fds=(held,)) as server:
                try:
                    while server.poll() is None and not _answers(socket):
                        time.sleep(0.05)
                    if server.poll() is None:
                        yield redis_server.url_of(socket)
                        return
                finally:
                    server.terminate()
            cause = redis_server.explain_exit(folder, program, log.read_text(errors="replace"))
            if last_try or not cause.startswith(append_only.REPAIRED):
                raise SettingsError(cause)
            tell_operator(cause)


def _answers(socket: Path) -> bool:
    try:
        with redis.Redis.from_url(redis_server.url_of(socket), protocol=2) as client:
            return bool(client.ping())
    except redis.ConnectionError:
        return False
