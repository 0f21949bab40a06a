"""Reading a stream as it is now, and changing it.

Any replica can take any stream. Each works from its own cache, and the append settles their races.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic
from weakref import WeakValueDictionary

from cachetools import LRUCache

from lettrine.errors import Conflict, Refused, Unavailable
from lettrine.eventstore.entries import Entries
from lettrine.eventstore.kind import H, History, L, Step, StreamKind
from lettrine.eventstore.outages import Outages
from lettrine.eventstore.pacing import PAGE_LINES
from lettrine.eventstore.redis_streams import RedisStreams
from lettrine.eventstore.replays import FetchArchived, Replays
from lettrine.formats.chain import hash_of
from lettrine.streams.client import Client

CACHED_STREAMS = 10_000
"""A stream counts once more for each page of lines that it has."""
ATTEMPTS = 8


class EventStore(Generic[L, H]):
    """With `replicated`, nothing is acknowledged until a replica of Redis has it too."""

    def __init__(
        self, kind: StreamKind[L, H], client: Client, archive: FetchArchived, *, replicated: bool
    ) -> None:
        self._kind = kind
        self.redis = RedisStreams(kind, client, replicated)
        self.replays = Replays(kind, self.redis, archive)
        self.outages = Outages(kind.keys, client)
        self.entries = Entries(kind.keys, client, replicated)
        self._cache: LRUCache[str, H] = LRUCache(
            CACHED_STREAMS,
            getsizeof=lambda history: min(1 + kind.size(history) // PAGE_LINES, CACHED_STREAMS),
        )
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def current(self, stream: str) -> H:
        """Return the stream as it is now, from Redis or else from the archive."""
        return await self.in_redis(stream) or await self.replays.archived_ending(stream)

    async def in_redis(self, stream: str) -> H | None:
        if history := await self._from_cache(stream):
            return history
        # When a crowd comes to a replica that has not seen the stream, only the first reads it whole.
        async with self._loading.setdefault(stream, asyncio.Lock()):
            if history := await self._from_cache(stream):
                return history
            texts = await self.redis.read(stream)
            return self._remember(self._kind.fold(texts)) if texts else None

    async def create(self, steps: Sequence[Step[L, H]]) -> H:
        """Start a stream with `steps`, unless it exists. Either way, return it."""
        try:
            return await self.append(None, steps)
        except Conflict:
            try:
                return await self._confirmed(await self.current(steps[0][1].stream))
            except (Refused, Conflict):
                raise Unavailable("a failover has taken back the stream or its attachment") from None

    async def change(
        self, stream: str, attempt: Callable[[H], Awaitable[H]], is_done: Callable[[H], bool]
    ) -> H:
        """Return the stream once a command is durable, now or from before. Raise Refused if it cannot be.

        `attempt` decides from a history and calls `append`. It is called again if that history was stale.
        `is_done` tells whether a history holds the command already.
        """
        cached = self._cache.get(stream)
        history, is_current = cached or await self.current(stream), cached is None
        for _ in range(ATTEMPTS):
            try:
                if not is_done(history):
                    return await attempt(history)
                if is_current:
                    return await self._confirmed(history)
            except Conflict:
                pass
            except Refused:
                # A refusal never rests on the cache.
                if is_current:
                    raise
                tried, history, is_current = history, await self.current(stream), True
                if history.hash == tried.hash:
                    raise
                continue
            history, is_current = await self.current(stream), True
        raise Unavailable("the stream keeps changing")

    async def append(self, before: H | None, steps: Sequence[Step[L, H]]) -> H:
        """Store `steps` and their effects. Raise Conflict if the stream has moved on from `before`."""
        if not await self.redis.append(before, steps):
            raise Conflict
        return self._remember(steps)

    async def set_deadline(self, history: H, deadline: int | None) -> H:
        """For a stream that was woken with nothing to do yet. Raise Conflict if it has moved on."""
        if not await self.redis.set_deadline(history, deadline):
            raise Conflict
        return history

    async def final_log(self, stream: str) -> list[bytes] | None:
        """Return the lines of a stream that has ended, once no failover can take its end back."""
        texts = await self.redis.read(stream)
        if not texts:
            return [line.text for line, _ in await self.replays.archived_steps(stream)]
        last = self._kind.read_line(texts[-1])
        if not self._kind.is_last(last):
            return None
        await self.confirm_end(History(stream, last.link.version, last.hash, last.link.at))
        return texts

    async def confirm_end(self, history: History) -> None:
        """Return once no failover can take back the end of a stream that has ended."""
        if not await self._is_lasting(history):
            raise Unavailable("a failover has changed the stream")

    async def _from_cache(self, stream: str) -> H | None:
        """Return the cached history with whatever Redis has added to it, if Redis still holds it."""
        if (cached := self._cache.get(stream)) is None:
            return None
        if (texts := await self.redis.read_after(cached)) is None:
            self._cache.pop(stream, None)
            return None
        if not texts:
            return cached
        # Another reader may have folded the same lines meanwhile.
        latest = self._cache.get(stream)
        if latest and latest.hash == hash_of(texts[-1]):
            return latest
        return self._remember(self._kind.fold(texts, cached))

    async def _confirmed(self, history: H) -> H:
        """A repeat is acknowledged on the same terms as the original, which a replica may have missed."""
        if not await self._is_lasting(history):
            raise Conflict
        return history

    async def _is_lasting(self, history: History) -> bool:
        if not self.redis.replicated or await self.redis.confirm(history):
            return True
        # The stream ends otherwise: a failover has taken this end back, or it has left for the archive.
        if await self.redis.read(history.stream, count=1):
            return False
        return (await self.replays.archived_ending(history.stream)).hash == history.hash

    def _remember(self, steps: Sequence[Step[L, H]]) -> H:
        """A stream that has ended is about to be archived, so it is kept only if it is costly to fold."""
        line, history = steps[-1]
        if self._kind.is_last(line) and self._kind.size(history) <= PAGE_LINES:
            self._cache.pop(history.stream, None)
        else:
            self._cache[history.stream] = history
        return history
