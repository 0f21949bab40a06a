"""Getting the move generator ready before a job needs it."""

import asyncio
import hashlib
import os
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary

import structlog
from cachetools import LRUCache

import lettrine.engine
from lettrine.errors import Unavailable
from lettrine.lexicons.store import LexiconStore
from lettrine.workers.thinking import Lexicon, Thinker

log = structlog.get_logger(__name__)

NICENESS = 10
REMEMBERED = 16
"""Fewer than the lists whose graphs are kept, so that no job has to build one that was deleted."""


class Warming:
    def __init__(self, thinker: Thinker, stopping: asyncio.Event) -> None:
        self._thinker = thinker
        self._stopping = stopping
        # Each is by whether the searches that look ahead are wanted too.
        self._compiled = {False: asyncio.Event(), True: asyncio.Event()}
        self._warm = LRUCache[tuple[Lexicon, bool], bool](REMEMBERED)
        self._locks: WeakValueDictionary[tuple[Lexicon, bool], asyncio.Lock] = WeakValueDictionary()

    async def prepare(self) -> None:
        """Fill the caches on disk from another process, which takes the compiler's memory with it."""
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

    async def warm(self, lexicon: Lexicon, ahead: bool = False) -> None:
        """Load the generator and a lexicon's graphs into this process. No other lexicon waits for it.

        With `ahead`, load the simulation and the solver too, which take far longer to compile.
        """
        if self._warm.get((lexicon, ahead)):
            return
        loading, stopped = (
            asyncio.create_task(self._load(lexicon, ahead)),
            asyncio.create_task(self._stopping.wait()),
        )
        try:
            await asyncio.wait((loading, stopped), return_when=asyncio.FIRST_COMPLETED)
            if not loading.done():
                raise Unavailable("the workers are stopping")
            loading.result()
        finally:
            loading.cancel()
            stopped.cancel()

    async def _load(self, lexicon: Lexicon, ahead: bool) -> None:
        # To compile here too would double the work.
        await self._compiled[ahead].wait()
        async with self._locks.setdefault((lexicon, ahead), asyncio.Lock()):
            # A missing list fails the job itself, which says so.
            with suppress(LookupError):
                await asyncio.to_thread(self._thinker.warm_up, lexicon, ahead)
                self._warm[lexicon, ahead] = True


def _fingerprint(data_dir: Path) -> str:
    """Name what there is to prepare: this installation's engine, and these word lists."""
    sources = sorted(Path(lettrine.engine.__file__).parent.rglob("*.py"))
    parts = [(path, path.stat().st_mtime_ns) for path in sources], LexiconStore(data_dir).list()
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
