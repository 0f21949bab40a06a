"""What was made from a whole log, kept so that it is not made again for each reader."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from weakref import WeakValueDictionary

from cachetools import LRUCache

from lettrine.messages.views import View

CACHED_BYTES = 16 * 1024 * 1024


class Rendered:
    def __init__(self) -> None:
        # A body that is larger than the whole cache takes all of it.
        self._cache: LRUCache[Hashable, bytes] = LRUCache(
            CACHED_BYTES, getsizeof=lambda body: min(len(body), CACHED_BYTES)
        )
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def once(self, view: View, what: str, render: Callable[[], Awaitable[bytes]]) -> bytes:
        """`view` is the game as it is now, with its names, so no turn or rename leaves this stale."""
        return await self.once_for((what, view.hash, view.players), render)

    async def once_for(self, key: Hashable, render: Callable[[], Awaitable[bytes]]) -> bytes:
        async with self._locks.setdefault(key, asyncio.Lock()):
            body = self._cache.get(key)
            if body is None:
                body = self._cache[key] = await render()
            return body
