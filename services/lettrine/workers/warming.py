"""Getting a worker's move generator ready before a job needs it."""

import asyncio
import hashlib
import os
import shutil
import sys
import threading
from asyncio.subprocess import PIPE
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path

import structlog
from cachetools import LRUCache

import lettrine.engine
from lettrine.errors import Unavailable
from lettrine.lexicons.builtin import shipped
from lettrine.lexicons.store import LexiconStore
from lettrine.workers.thinking import Lexicon, Need, Thinker

log = structlog.get_logger(__name__)

NICENESS = 10
REMEMBERED = 24
"""Fewer than the lists whose graphs are kept, so that no job has to build one that was deleted."""


class Warming:
    """Nothing is ready until `prepare` or `load_built_in` has been called. Threads may share it."""

    def __init__(self, thinker: Thinker, fetch: Callable[[str], None]) -> None:
        self._thinker = thinker
        self._fetch = fetch
        # Each is by whether the searches that look ahead are wanted too.
        self._compiled = {False: threading.Event(), True: threading.Event()}
        self._loads = LRUCache[Need, Future[None]](REMEMBERED)
        self._lock = threading.Lock()

    def load_built_in(self, prepared: str | None) -> None:
        """Load the whole engine and the built-in lexicons now, as a pool does before it takes a job."""
        self._link(prepared)
        for compiled in self._compiled.values():
            compiled.set()
        for info in shipped().values():
            self._thinker.warm_up(Lexicon(info.sha256, info.language), ahead=True)

    async def prepare(self, prepared: str | None) -> None:
        """Only fill the caches on disk, from another process, which takes the compiler's memory with it."""
        self._link(prepared)
        data_dir, graphs = self._thinker.data_dir, self._thinker.graphs
        done = graphs / f"prepared-{_fingerprint(data_dir)}"
        if done.exists():
            for compiled in self._compiled.values():
                compiled.set()
            return
        command = (sys.executable, "-P", "-m", "lettrine.engine.prepare", data_dir, graphs)
        child = await asyncio.create_subprocess_exec(*command, stdout=PIPE, stderr=PIPE)
        try:
            assert child.stdout is not None
            # It says when each set of kernels is compiled. Players may wait for those, but not for the rest.
            for compiled in self._compiled.values():
                await child.stdout.readline()
                compiled.set()
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, child.pid, NICENESS)
            _, said = await child.communicate()
        finally:
            with suppress(ProcessLookupError):
                child.kill()
        if child.returncode == 0:
            with suppress(OSError):
                done.touch()
        elif (child.returncode or 0) > 0:
            log.warning("the move generator is not prepared", cause=said.decode(errors="replace")[-500:])

    def is_ready(self, need: Need, seconds: float) -> bool:
        """Begin to load `need`, and wait for it at most `seconds`. No other lexicon waits for it.

        Raise Unavailable if the list cannot be had. Even one that the server lacks may yet be restored.
        """
        with self._lock:
            if (load := self._loads.get(need)) is None:
                load = self._loads[need] = Future()
                # A daemon, so that no stop waits for a graph.
                threading.Thread(target=self._load, args=(need, load), daemon=True).start()
        if not wait([load], seconds).done:
            return False
        if error := load.exception():
            with self._lock:
                self._loads.pop(need, None)
            raise error
        return True

    def _load(self, need: Need, load: Future[None]) -> None:
        try:
            self._fetch(need.lexicon.sha256)
            # To compile here too would double the work.
            self._compiled[need.ahead].wait()
            self._thinker.warm_up(need.lexicon, need.ahead)
        except LookupError as error:
            log.warning("a word list is missing", cause=str(error))
            load.set_exception(Unavailable("a word list is missing"))
        except Exception as error:
            load.set_exception(error)
        else:
            load.set_result(None)

    def _link(self, prepared: str | None) -> None:
        """Link what an image holds into the caches, which must be writable for all that it does not."""
        caches = {"graphs": self._thinker.graphs, "kernels": os.environ.get("NUMBA_CACHE_DIR")}
        for name, cache in caches.items():
            if prepared and cache:
                try:
                    shutil.copytree(Path(prepared, name), cache, copy_function=_relink, dirs_exist_ok=True)
                except OSError as error:
                    log.warning("what the image prepared cannot be used", cause=str(error)[:500])


def _relink(target: str, link: str) -> None:
    Path(link).unlink(missing_ok=True)
    Path(link).symlink_to(target)


def _fingerprint(data_dir: Path) -> str:
    """Name what there is to prepare: this installation's engine, and these word lists."""
    sources = sorted(Path(lettrine.engine.__file__).parent.rglob("*.py"))
    parts = [(path, path.stat().st_mtime_ns) for path in sources], LexiconStore(data_dir).list()
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
