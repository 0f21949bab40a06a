"""A stream with its history after every line, for those who read its past.

A short stream in Redis is folded for each reader. An archived or a long one is folded once, and cached.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from lettrine.eventstore.kind import H, L, Step, StreamKind
from lettrine.eventstore.pacing import PAGE_LINES, Pacer
from lettrine.eventstore.redis_streams import RedisStreams

CACHED_LINES = 20_000
CACHED_ENDINGS = 200_000
"""In lines too. The last history of a log takes far less memory than all its steps."""

FetchArchived = Callable[[str], Awaitable[list[str]]]
"""Returns the lines of a stream that has left Redis, or raises Refused if there never was one."""


class _Replay(NamedTuple, Generic[L, H]):
    steps: Sequence[Step[L, H]]
    archived: bool


class Replays(Generic[L, H]):
    def __init__(self, kind: StreamKind[L, H], redis: RedisStreams[L, H], archive: FetchArchived) -> None:
        self._kind = kind
        self._redis = redis
        self._fetch_archived = archive
        self._pacer = Pacer()
        # A log that is longer than the whole cache takes all of it.
        self._cache: LRUCache[str, _Replay[L, H]] = LRUCache(
            CACHED_LINES, getsizeof=lambda replay: min(kind.size(replay.steps[-1][1]), CACHED_LINES)
        )
        self._endings: LRUCache[str, H] = LRUCache(
            CACHED_ENDINGS, getsizeof=lambda history: min(kind.size(history), CACHED_ENDINGS)
        )
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def steps(self, stream: str) -> Sequence[Step[L, H]]:
        """Return every step of the stream, from Redis or else from the archive."""
        known = self._cache.get(stream)
        if known is None or known.archived:
            first_page = await self._redis.read(stream, count=PAGE_LINES + 1)
            if not first_page:
                return await self.archived_steps(stream)
            if len(first_page) <= PAGE_LINES:
                return self._kind.fold(first_page)
        return await self._long_steps(stream) or await self.archived_steps(stream)

    async def archived_ending(self, stream: str) -> H:
        """Return the last history of a stream that Redis does not have."""
        if (ending := self._endings.get(stream)) is None:
            ending = (await self.archived_steps(stream))[-1][1]
            if self._kind.size(ending) > PAGE_LINES:
                self._endings[stream] = ending
        return ending

    async def archived_steps(self, stream: str) -> Sequence[Step[L, H]]:
        """Return every step of a stream that Redis does not have."""
        async with self._locks.setdefault(stream, asyncio.Lock()):
            known = self._cache.get(stream)
            if known is None or not known.archived:
                texts = [text.encode() for text in await self._fetch_archived(stream)]
                known = self._cache[stream] = _Replay(await self._folded([], texts), archived=True)
            return known.steps

    async def _long_steps(self, stream: str) -> Sequence[Step[L, H]]:
        """Return every step that Redis has, folding only the lines that are new."""
        async with self._locks.setdefault(stream, asyncio.Lock()):
            known = self._cache.get(stream)
            if known and (texts := await self._redis.read_after(known.steps[-1][1])) is not None:
                steps = await self._folded(known.steps, texts) if texts else known.steps
            else:
                steps = await self._folded([], await self._redis.read(stream))
            if steps:
                self._cache[stream] = _Replay(steps, archived=False)
            return steps

    async def _folded(self, earlier: Sequence[Step[L, H]], texts: Sequence[bytes]) -> list[Step[L, H]]:
        steps = list(earlier)
        for start in range(0, len(texts), PAGE_LINES):
            if start:
                await self._pacer.wait()
            steps += self._kind.fold(texts[start : start + PAGE_LINES], steps[-1][1] if steps else None)
        return steps
