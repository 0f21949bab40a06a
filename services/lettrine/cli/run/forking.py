"""Starting a service as a copy of this process, so that what services have in common is loaded once."""

import gc
import multiprocessing
import os
import signal
import subprocess
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from lettrine.request import Service

# None of these may start a thread, or keep anything that must differ between processes.
SHARED_MODULES = ("cachetools", "click", "sqlite3", "yaml", "zoneinfo")
SHARED_PACKAGES = ("runtime", "streams", "eventstore", "messages", "rules")
"""Ours, of which most modules are used by several services."""
LARGE_SERVICES = (Service.GATEWAY, Service.RECORDS, Service.WORKERS)
"""These import their own libraries. The others are loaded here: an import in a fork copies many pages."""

_SELF = Path("/proc/self")
_STANDARD_STREAMS = (0, 1, 2)
_ARGUMENTS_IN_STAT = slice(45, 47)
"""`arg_start` and `arg_end` of proc(5), counted from the field after the name."""


def can_fork() -> bool:
    """Tell whether this is Linux and we have one thread. macOS's own libraries do not survive a fork."""
    try:
        return len(list((_SELF / "task").iterdir())) == 1
    except OSError:
        return False


def load_shared_modules() -> None:
    for name in SHARED_MODULES:
        import_module(name)
    for name in SHARED_PACKAGES:
        package = import_module(f"lettrine.{name}")
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for service in Service:
        if service not in LARGE_SERVICES:
            import_module(f"lettrine.{service}.service")


class Fork:
    """A child that calls `main`, in the process group `group`. It is handled like a `Popen`.

    Of our descriptors it has `kept` and the output. It runs none of our signal handlers or clean-up.
    """

    def __init__(
        self,
        name: str,
        main: Callable[[], None],
        environment: Mapping[str, str],
        kept: Collection[int],
        group: int,
    ) -> None:
        # The collector writes to each object that it examines, which would copy the shared pages.
        gc.freeze()
        unwanted = _open_descriptors() - {*_STANDARD_STREAMS, *kept}

        def run() -> None:
            # Before it lets go of the reaper's pipe, so that the reaper cannot miss it.
            os.setpgid(0, group)
            _drop_descriptors(unwanted)
            _drop_signal_handlers()
            signal.pthread_sigmask(signal.SIG_SETMASK, usual_mask)
            os.environ.update(environment)
            _show_in_ps(name)
            main()

        self._process = multiprocessing.get_context("fork").Process(target=run, name=name)
        self._status: int | None = None
        # A signal for the child must wait until the child has dropped our handlers.
        usual_mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        try:
            self._process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual_mask)
        assert self._process.pid is not None
        self.pid = self._process.pid

    def poll(self) -> int | None:
        if self._status is None and (status := self._process.exitcode) is not None:
            self._status = status
            # Left open, its pipes would be closed by the next start, after that has listed the descriptors.
            self._process.close()
        return self._status

    def wait(self, timeout: float | None = None) -> None:
        if self.poll() is None:
            self._process.join(timeout)
        if self.poll() is None and timeout is not None:
            raise subprocess.TimeoutExpired(self._process.name, timeout)

    def terminate(self) -> None:
        if self.poll() is None:
            self._process.terminate()

    def kill(self) -> None:
        if self.poll() is None:
            self._process.kill()


def _open_descriptors() -> set[int]:
    listed = list((_SELF / "fd").iterdir())
    # One of them was the listing's own, and its number is free again.
    return {int(link.name) for link in listed if link.is_symlink()}


def _drop_descriptors(unwanted: Iterable[int]) -> None:
    for descriptor in unwanted:
        os.close(descriptor)
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)


def _drop_signal_handlers() -> None:
    """A signal that is ignored, as under `nohup`, stays so."""
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)


def _show_in_ps(name: str) -> None:
    """Replace the name and the command line that came from the parent, as far as there is room."""
    arguments = "\0".join(("lettrine", "serve", name)).encode()
    with suppress(OSError, ValueError):
        (_SELF / "comm").write_text(f"lettrine:{name}")
        fields = (_SELF / "stat").read_text().rpartition(")")[2].split()
        start, end = map(int, fields[_ARGUMENTS_IN_STAT])
        with (_SELF / "mem").open("r+b", buffering=0) as memory:
            memory.seek(start)
            memory.write(arguments[: end - start - 1].ljust(end - start, b"\0"))
