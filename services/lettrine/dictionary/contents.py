"""The words of the lists: from memory, or else from this replica's folder, or else from the database."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import structlog

from lettrine.errors import Refused, Unavailable
from lettrine.lexicons.store import LexiconStore
from lettrine.lexicons.wordlist import WordList
from lettrine.messages.dictionary import ListPart
from lettrine.messages.list_transfer import cut_part, download_list
from lettrine.messages.stored_lexicons import FetchStoredPart
from lettrine.runtime.lexicon_cache import fetch_lexicon_with
from lettrine.streams.bus import Bus

log = structlog.get_logger(__name__)

LOADED_LEXICONS = 16
MOST_WAITING = 200
"""Requests that wait for a list. The service has only so many in hand, and other lists need the rest."""


class Contents:
    def __init__(self, data_dir: Path, bus: Bus) -> None:
        self._store = LexiconStore(data_dir)
        download = partial(download_list, bus, request=FetchStoredPart)
        self.fetch = partial(fetch_lexicon_with, download, data_dir)
        self._loaded = OrderedDict[str, WordList]()
        self._loading = asyncio.Lock()
        self._waiting = asyncio.Semaphore(MOST_WAITING)

    def in_memory(self, sha256: str) -> WordList | None:
        words = self._loaded.get(sha256)
        if words is not None:
            self._loaded.move_to_end(sha256)
        return words

    async def words(self, sha256: str) -> WordList:
        """For a list that a game or a name stands on, and so is unavailable if it is missing."""
        with _needed():
            return await self.load(sha256)

    async def put_on_disk(self, sha256: str) -> None:
        """For the process that builds an index."""
        with _needed():
            await self.fetch(sha256)

    async def part(self, sha256: str, number: int) -> ListPart:
        try:
            words = await self.load(sha256)
        except LookupError as error:
            raise Refused("not_found", str(error)) from None
        return await cut_part(sha256, words.content(), number)

    async def load(self, sha256: str) -> WordList:
        """Raise LookupError if the server has no such list."""
        if (words := self.in_memory(sha256)) is not None:
            return words
        if self._waiting.locked():
            raise Unavailable("too many requests wait for word lists")
        async with self._waiting:
            # Outside the lock, so that a database that is away holds up no list that is on disk.
            await self.fetch(sha256)
            async with self._loading:
                if sha256 not in self._loaded:
                    self._loaded[sha256] = await self._read(sha256)
                    if len(self._loaded) > LOADED_LEXICONS:
                        self._loaded.popitem(last=False)
                return self._loaded[sha256]

    async def _read(self, sha256: str) -> WordList:
        try:
            return await asyncio.to_thread(self._store.words, sha256)
        except (LookupError, OSError) as error:
            log.error("a word list cannot be read", cause=str(error))
            raise Unavailable("a word list cannot be read") from error


@contextmanager
def _needed() -> Iterator[None]:
    try:
        yield
    except LookupError as error:
        log.error("a game's word list is missing", cause=str(error))
        raise Unavailable("the game's word list is missing") from error
