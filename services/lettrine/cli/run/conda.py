"""Installing a program from conda-forge into this user's cache. It needs no root."""

import asyncio
import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from lettrine.runtime.settings import SettingsError


def installed(name: str, *specs: str, cache: Path | None = None) -> Path:
    """Return the `bin` folder of the environment `name`, installing `specs` in it the first time."""
    prefix = (cache or platformdirs.user_cache_path("lettrine", appauthor=False)) / name
    done = prefix / ".installed"
    if not done.exists():
        try:
            prefix.parent.mkdir(parents=True, exist_ok=True)
            with prefix.with_name(f"{name}.lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not done.exists():
                    print(f"Installing {name} from conda-forge, once...", file=sys.stderr, flush=True)
                    shutil.rmtree(prefix, ignore_errors=True)
                    _install_from_another_process(prefix, specs, lock.fileno())
                    done.touch()
        except OSError as error:
            cause = str(error).partition("\n")[0]
            raise SettingsError(f"Cannot install {name} ({cause}). Install it yourself, on PATH.") from None
    return prefix / "bin"


def _install_from_another_process(prefix: Path, specs: Sequence[str], lock: int) -> None:
    """py-rattler's threads never end, and a process that has threads cannot safely fork its services."""
    command = [sys.executable, "-P", "-m", __name__, str(prefix), *specs]
    # It holds the lock too, in case we are killed before it is done.
    done = subprocess.run(command, pass_fds=(lock,), capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise ChildProcessError(done.stdout or f"the installer stopped with status {done.returncode}")


async def _install(prefix: Path, specs: Sequence[str]) -> None:
    import rattler

    records = await rattler.solve(["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, show_progress=False)


if __name__ == "__main__":
    status = 0
    try:
        asyncio.run(_install(Path(sys.argv[1]), sys.argv[2:]))
    # py-rattler's errors have no common base.
    except Exception as error:
        print(error, flush=True)
        status = 1
    # Its threads can call into an interpreter that is shutting down, and the crash would undo a good install.
    os._exit(status)
