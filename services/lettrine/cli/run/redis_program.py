"""Finding a Redis that can read a data folder. A later version's files are closed to an earlier one."""

import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lettrine.cli.run.append_only import listed_files
from lettrine.cli.run.conda import installed
from lettrine.runtime.settings import SettingsError


class Version(NamedTuple):
    family: str
    number: tuple[int, int]

    def __str__(self) -> str:
        return f"{self.family.title()} {self.number[0]}.{self.number[1]}"


OLDEST = Version("redis", (7, 0))
"""Every later Redis, and every Valkey, reads its files."""


def find_redis(data_dir: Path | None = None) -> str:
    """Return a server that is recent enough: the machine's own, or else conda-forge's."""
    needed = writer_of(data_dir) if data_dir else OLDEST
    own = [path for name in ("redis-server", "valkey-server") if (path := shutil.which(name))]
    if path := next((path for path in own if is_sure_to_read(path, needed)), None):
        return path
    try:
        return _from_conda_forge(needed)
    except SettingsError:
        # Versions often share a format, so an earlier one may do. If not, it stops and changes nothing.
        if path := next((path for path in own if is_sure_to_read(path, OLDEST)), None):
            return path
        raise


def writer_of(data_dir: Path) -> Version:
    """Return the version that wrote the folder's snapshot."""
    for path in listed_files(data_dir)[:1]:
        with suppress(OSError), path.open("rb") as file:
            start = file.read(200)
            for family in ("valkey", "redis"):
                if found := re.search(rb"%b-ver.(\d+)\.(\d+)" % family.encode(), start, re.DOTALL):
                    return Version(family, (int(found[1]), int(found[2])))
    return OLDEST


def version_of(program: str) -> Version | None:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=10).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(r"v=(\d+)\.(\d+)", said)
    family = "redis" if said.startswith("Redis") else "valkey"
    return Version(family, (int(found[1]), int(found[2]))) if found else None


def is_sure_to_read(program: str, writer: Version) -> bool:
    own = version_of(program)
    return own is not None and own.number >= writer.number and writer in (OLDEST, (own.family, writer.number))


def _from_conda_forge(needed: Version) -> str:
    """The copy that was installed first is kept as long as it will do."""
    package, least = f"{needed.family}-server", ".".join(map(str, needed.number))
    program = str(installed(package, f"{package} >={least}") / package)
    if is_sure_to_read(program, needed):
        return program
    return str(installed(f"{package}-{least}", f"{package} >={least}") / package)
