"""What one socket has yet to send."""

import asyncio
from collections.abc import Awaitable, Callable

from lettrine.eventstore.feed import Notice

MAX_QUEUED = 64


class Inbox:
    """It holds notices of events, and frames that are outside any log.

    It is `behind` when that cannot be trusted to be complete, and the owning service must be asked.
    That is of use only once `listening` has returned, since nothing later can then be missed.
    A gateway has thousands, so it holds no deque and no event, which take 750 bytes each.
    """

    __slots__ = ("_change", "behind", "listening", "queued")

    def __init__(self, listening: Callable[[], Awaitable[None]] | None = None) -> None:
        self.queued: list[Notice | bytes] = []
        self.behind = True
        self.listening = listening
        self._change: asyncio.Future[None] | None = None

    def next_change(self) -> asyncio.Future[None]:
        self._change = asyncio.get_running_loop().create_future()
        return self._change

    def put(self, item: Notice | bytes) -> None:
        if len(self.queued) < MAX_QUEUED:
            self.queued.append(item)
            self._changed()
        else:
            self.fall_behind()

    def fall_behind(self) -> None:
        self.queued.clear()
        self.behind = True
        self._changed()

    def _changed(self) -> None:
        if self._change and not self._change.done():
            self._change.set_result(None)
