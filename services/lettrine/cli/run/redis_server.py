"""The private Redis servers: no port, only a socket that this user can reach."""

import os
import re
import tempfile
from pathlib import Path
from urllib.parse import quote

from lettrine.cli.run import append_only, disk
from lettrine.cli.run.redis_program import is_sure_to_read, version_of, writer_of
from lettrine.runtime.settings import SettingsError

MAX_SOCKET_PATH = 100
SCRATCH_PREFIX = "lettrine-"
STORE_SOCKET = "store.sock"

# Some damage makes Redis crash, and then its trace shows what it was doing.
_SNAPSHOT_DAMAGE = re.compile(
    "Error reading the RDB|Internal error in RDB|Wrong RDB checksum|Short read|rdbLoad"
)


def durable(program: str, socket: Path, folder: Path) -> list[str]:
    """Return the command of a server that has each write on disk before it answers."""
    return [
        *_private(program, socket),
        *("--dir", str(folder), "--appendonly", "yes", "--appendfsync", "always"),
        # Left to itself, it would keep no copy, and leave half of a transaction to be carried out later.
        *("--aof-load-truncated", "no"),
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


def explain_exit(data_dir: Path, program: str, said: str) -> str:
    """Return why the durable server gave up, given its output. Mend what can be mended, and then say that.

    Raise SettingsError if it is no use starting the server again.
    """
    try:
        if not disk.is_full(data_dir) and (mended := append_only.mend(data_dir)):
            return mended
    except OSError as error:
        return f"Redis's files cannot be checked and mended: {error.strerror}. See to {error.filename}."
    if disk.is_full(data_dir) or "No space left" in said:
        return disk.full_message(data_dir)
    if "Can't handle RDB format version" in said or "Wrong signature" in said:
        writer = writer_of(data_dir)
        if not is_sure_to_read(program, writer):
            raise SettingsError(
                f"{data_dir} was written by {writer}, and {version_of(program)} cannot read it. "
                f"Put {writer} or later on PATH."
            )
    if _SNAPSHOT_DAMAGE.search(said):
        base = append_only.listed_files(data_dir)[0]
        raise SettingsError(f"{base} is damaged. {append_only.RESTORE}")
    last = said.strip().rpartition("\n")[2].rpartition(" # ")[2]
    return f"Redis stopped, and its last words were: {last or 'none'}"
