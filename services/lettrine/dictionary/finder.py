"""Searches, one at a time, and at a pace that leaves most of the machine to games."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from lettrine.dictionary.indexes import Indexes
from lettrine.errors import Unavailable
from lettrine.lexicons.builtin import shipped
from lettrine.lexicons.finder.index import WordIndex, word_index_file
from lettrine.lexicons.finder.kinds import FoundWords, Kind
from lettrine.lexicons.finder.search import search
from lettrine.lexicons.info import LexiconInfo
from lettrine.messages.dictionary import INDEXING_SECONDS, Draws, FindAnagrams, ListDraws

T = TypeVar("T")

MOST_WAITING = 100
REST = 3
"""While searches wait, the next starts after this many times what the last one cost."""
COST_ELSEWHERE_SECONDS = 0.002
"""About what the gateway and Redis spend on a search."""


class Finder:
    def __init__(self, data_dir: Path, put_on_disk: Callable[[str], Awaitable[None]]) -> None:
        self._put_on_disk = put_on_disk
        self._indexes = Indexes[LexiconInfo, WordIndex](
            lambda lexicon: word_index_file(data_dir, lexicon),
            lambda it: [f"--data={data_dir}", f"--language={it.language}", f"--sha256={it.sha256}"],
            lambda _, connection: WordIndex(connection),
        )
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._rest_seconds = 0.0

    async def prepare(self) -> None:
        for lexicon in shipped().values():
            await self._indexes.build_if_absent(lexicon)

    async def search(self, lexicon: LexiconInfo, kind: Kind, letters: str, after: int) -> FoundWords:
        return await self._paced(lexicon, lambda index: search(index, kind, letters, after))

    async def anagrams(self, request: FindAnagrams) -> list[list[str]]:
        return await self._paced(
            request.lexicon, lambda index: [search(index, "anagram", draw).words for draw in request.draws]
        )

    async def draws(self, request: ListDraws) -> Draws:
        def listed(index: WordIndex) -> Draws:
            ranks = range(index.count_draws(request.length))
            page = ranks[request.after : request.after + request.limit]
            chosen = (
                random.sample(ranks, min(request.limit, len(ranks))) if request.order == "random" else page
            )
            return Draws([index.draw(request.length, rank) for rank in chosen], len(ranks))

        return await self._paced(request.lexicon, listed)

    async def _paced(self, lexicon: LexiconInfo, query: Callable[[WordIndex], T]) -> T:
        await self._put_on_disk(lexicon.sha256)
        index = await self._indexes.ready(lexicon, INDEXING_SECONDS)

        def timed() -> T:
            began = time.thread_time()
            found = query(index)
            self._rest_seconds = REST * (time.thread_time() - began + COST_ELSEWHERE_SECONDS)
            return found

        if self._waiting >= MOST_WAITING:
            raise Unavailable("too many searches are under way")
        is_queued = self._waiting > 0
        self._waiting += 1
        try:
            async with self._turn:
                if is_queued:
                    await asyncio.sleep(self._rest_seconds)
                return await self._indexes.read(lexicon, timed)
        finally:
            self._waiting -= 1
