"""Installing a program from conda-forge into this user's cache. It needs no root."""

import asyncio
import fcntl
import shutil
import sys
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
                    asyncio.run(_install(prefix, specs))
                    done.touch()
        # py-rattler's errors have no common base.
        except Exception as error:
            cause = str(error).partition("\n")[0]
            raise SettingsError(f"Cannot install {name} ({cause}). Install it yourself, on PATH.") from None
    return prefix / "bin"


async def _install(prefix: Path, specs: tuple[str, ...]) -> None:
    import rattler

    records = await rattler.solve(["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, show_progress=False)
