"""Reaching a server's Redis, even when the server is stopped."""

import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import redis
from msgspec.structs import replace

from lettrine.cli import stores
from lettrine.cli.options import fail
from lettrine.cli.run import redis_server
from lettrine.cli.run.folder import claim, is_claimed
from lettrine.runtime.settings import Settings, SettingsError


@contextmanager
def with_its_redis(data: Path | None, create: bool) -> Iterator[Settings]:
    """Yield the server's settings. If it has a Redis of its own and is stopped, run that meanwhile."""
    settings = stores.settings_of(data)
    folder = settings.data_dir
    if settings.redis_url and (is_claimed(folder) or not redis_server.is_private(settings.redis_url)):
        yield settings
        return
    if not create and not (folder / "redis").is_dir():
        fail(f"{folder} holds no server. Give --data, or set LETTRINE_REDIS_URL.")
    try:
        held, program = claim(folder), redis_server.find_redis()
    except SettingsError as error:
        fail(str(error))
    (folder / "redis").mkdir(mode=0o700, exist_ok=True)
    with tempfile.TemporaryDirectory(
        prefix=redis_server.SCRATCH_PREFIX, dir=redis_server.short_temp()
    ) as scratch:
        socket = Path(scratch) / redis_server.STORE_SOCKET
        command = redis_server.durable(program, socket, folder / "redis")
        with subprocess.Popen(
            command, env=redis_server.environment(), stdout=subprocess.DEVNULL, pass_fds=(held,)
        ) as server:
            try:
                while not _answers(socket):
                    if server.poll() is not None:
                        fail(f"Redis cannot start on {folder / 'redis'}.")
                    time.sleep(0.05)
                yield replace(settings, redis_url=redis_server.url_of(socket))
            finally:
                server.terminate()


def _answers(socket: Path) -> bool:
    try:
        with redis.Redis.from_url(redis_server.url_of(socket), protocol=2) as client:
            return bool(client.ping())
    except redis.ConnectionError:
        return False
