"""Reading indexes in a thread, and having another process build those that are missing or damaged."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

import structlog
from cachetools import LRUCache, TTLCache

from lettrine.errors import Unavailable
from lettrine.lexicons.index_files import IndexFile
from lettrine.runtime.children import output_of

log = structlog.get_logger(__name__)

Key = TypeVar("Key")
Index = TypeVar("Index")
T = TypeVar("T")

MOST_OPEN = 8
MOST_TO_BUILD = 8
MOST_WAITING = 100
"""Requests that wait for an index. The service has only so many in hand, and turns need the rest."""
RETRY_SECONDS = 60


class Indexes(Generic[Key, Index]):
    """`file_of` says where a key's index is, and `options_of` what `lexicons.prepare` needs to build it."""

    def __init__(
        self,
        file_of: Callable[[Key], IndexFile],
        options_of: Callable[[Key], list[str]],
        reader: Callable[[Key, sqlite3.Connection], Index],
    ) -> None:
        self._file_of = file_of
        self._options_of = options_of
        self._reader = reader
        self._thread = ThreadPoolExecutor(1)
        self._open = LRUCache[Key, Index](MOST_OPEN)
        self._opening: dict[Key, asyncio.Task[None]] = {}
        self._failed: TTLCache[Key, bool] = TTLCache(MOST_OPEN, RETRY_SECONDS)
        self._building = asyncio.Lock()
        self._waiting = asyncio.Semaphore(MOST_WAITING)

    async def ready(self, key: Key, seconds: float) -> Index:
        """Raise Unavailable if the index is not open within `seconds`. Its building goes on."""
        if key not in self._open and key not in self._failed:
            if key not in self._opening and len(self._opening) < MOST_TO_BUILD:
                self._opening[key] = asyncio.create_task(self._open_or_build(key))
            if key in self._opening and not self._waiting.locked():
                async with self._waiting:
                    await asyncio.wait([self._opening[key]], timeout=seconds)
        if key not in self._open:
            raise Unavailable("an index is not ready")
        return self._open[key]

    async def read(self, key: Key, query: Callable[[], T]) -> T:
        """Run a query on the index that `ready` gave."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, query)
        except sqlite3.DatabaseError as error:
            self._open.pop(key, None)
            raise Unavailable("an index is damaged") from error

    async def build_if_absent(self, key: Key) -> None:
        """Unlike `ready`, this reads no index, and keeps none open."""
        if not await asyncio.to_thread(lambda: self._file_of(key).exists()):
            await self._build(key)

    async def _open_or_build(self, key: Key) -> None:
        def opened() -> Index | None:
            connection = self._file_of(key).open()
            return self._reader(key, connection) if connection else None

        try:
            index = await asyncio.to_thread(opened)
            if index is None:
                await self._build(key)
                index = await asyncio.to_thread(opened)
            if index is None:
                self._failed[key] = True
            else:
                self._open[key] = index
        finally:
            del self._opening[key]

    async def _build(self, key: Key) -> None:
        try:
            async with self._building:
                await output_of("lettrine.lexicons.prepare", *self._options_of(key))
        except Unavailable as error:
            log.warning("an index of words cannot be built", cause=str(error))
