"""The private Redis servers: no port, only a socket that this user can reach."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote

from lettrine.cli.run.conda import installed

OLDEST = 7
MAX_SOCKET_PATH = 100
SCRATCH_PREFIX = "lettrine-"
STORE_SOCKET = "store.sock"


def find_redis() -> str:
    """Return a server that is recent enough: the machine's own, or else conda-forge's."""
    for name in ("redis-server", "valkey-server"):
        if (path := shutil.which(name)) and _major_version(path) >= OLDEST:
            return path
    return str(installed("redis-server", f"redis-server >={OLDEST}") / "redis-server")


def durable(program: str, socket: Path, folder: Path) -> list[str]:
    """Return the command of a server that has each write on disk before it answers."""
    return [
        *_private(program, socket),
        "--dir",
        str(folder),
        "--appendonly",
        "yes",
        "--appendfsync",
        "always",
    ]


def volatile(program: str, socket: Path) -> list[str]:
    """Return the command of a server for requests and replies, which are not worth a disk's wait."""
    return [*_private(program, socket), "--dir", str(socket.parent), "--appendonly", "no"]


def environment() -> dict[str, str]:
    """Redis 7.2 and later will not start if the locale that they are given is not installed."""
    return os.environ | {"LC_ALL": "C"}


def short_temp() -> str:
    """A socket's path is limited to about a hundred bytes."""
    usual = tempfile.gettempdir()
    return usual if len(os.fsencode(usual)) < MAX_SOCKET_PATH // 2 else "/tmp"


def url_of(socket_path: Path) -> str:
    return f"unix://{quote(str(socket_path))}"


def is_private(url: str) -> bool:
    """Tell whether `url` is of a Redis that `lettrine run` started."""
    return Path(url).name == STORE_SOCKET and Path(url).parent.name.startswith(SCRATCH_PREFIX)


def _private(program: str, socket: Path) -> list[str]:
    return [
        *(program, "--port", "0", "--unixsocket", str(socket), "--unixsocketperm", "600"),
        *("--save", "", "--maxmemory-policy", "noeviction", "--loglevel", "warning"),
    ]


def _major_version(program: str) -> int:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=10).stdout
    except (OSError, subprocess.TimeoutExpired):
        return 0
    found = re.search(r"v=(\d+)\.", said)
    return int(found[1]) if found else 0
