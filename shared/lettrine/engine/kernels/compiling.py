"""How kernels are compiled, and where their machine code is kept between runs."""

import hashlib
import logging
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import caching

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba's own annotations leave out its settings, its cache and some options.
_numba: Any = numba
_FunctionCache: Any = caching.FunctionCache

_HERE = Path(__file__).parent
# Without Numba's runtime no array is reference-counted, which is faster to compile and to run.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

log = logging.getLogger(__name__)


def kernel(function: Function) -> Function:
    """Compile, on its first call, a function that Python calls. It runs without the GIL."""
    compiled: Any = _numba.njit(**_OPTIONS)(function)
    if folder := cache_folder():
        usual, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, str(folder)
        try:
            compiled._cache = _ForgivingCache(function)
        finally:
            _numba.config.CACHE_DIR = usual
    return cast(Function, compiled)


def part(function: Function) -> Function:
    """Mark a function that only kernels call. It is cached inside them."""
    return cast(Function, _numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


@cache
def cache_folder() -> Path | None:
    """Return the first usable folder for machine code, or None if there is none.

    It is named after all the kernels' sources, since Numba misses a change to a part in another file.
    """
    sources = b"".join(path.read_bytes() for path in sorted(_HERE.glob("*.py")))
    name = f"kernels-{hashlib.sha256(sources).hexdigest()[:16]}"
    for place in (_chosen, _in_package, _of_user, _temporary):
        with suppress(OSError, RuntimeError):
            if parent := place():
                (parent / name).mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=parent / name).close()
                return parent / name
    log.warning("Compiled code cannot be kept: set NUMBA_CACHE_DIR to a folder that can be written.")
    return None


def _chosen() -> Path | None:
    return Path(_numba.config.CACHE_DIR) if _numba.config.CACHE_DIR else None


def _in_package() -> Path:
    return _HERE / "__pycache__"


def _of_user() -> Path:
    return platformdirs.user_cache_path("lettrine", appauthor=False)


def _temporary() -> Path | None:
    """What is cached gets run, so nobody else may be able to write there."""
    folder = Path(tempfile.gettempdir(), f"lettrine-kernels-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    return folder if status.st_uid == os.getuid() and not status.st_mode & 0o077 else None


class _ForgivingCache(_FunctionCache):  # type: ignore[misc]
    """Numba's own fails for good on a file that was cut short, and on a full disk."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # Numba would first load the whole compiler, 35 MB that code without its runtime never calls.
            return self._load_overload(sig, target_context)
        except Exception:
            log.warning("Compiled code in %s is damaged, and will be compiled again.", self.cache_path)
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)
        except OSError as error:
            log.warning("Compiled code cannot be kept in %s: %s.", self.cache_path, error.strerror)
