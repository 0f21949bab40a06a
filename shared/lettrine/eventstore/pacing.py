"""Keeping long logs from slowing live play: a process goes through only so many of their lines a second."""

import asyncio
import time

from lettrine.errors import Unavailable

PAGE_LINES = 200
"""A log is read a page at a time. An ordinary game fits in the first page, which never waits."""
LINES_A_SECOND = 10_000
LONGEST_WAIT_SECONDS = 3


class Pacer:
    """All the long reads of one process share one."""

    def __init__(self) -> None:
        self._free_at = 0.0

    def book(self, lines: int, now: float) -> float:
        """Return how many seconds to wait before going through `lines`. Raise Unavailable if too many."""
        start = max(now, self._free_at)
        if start - now > LONGEST_WAIT_SECONDS:
            raise Unavailable("too many long logs are being read")
        self._free_at = start + lines / LINES_A_SECOND
        return start - now

    async def wait(self, lines: int = PAGE_LINES) -> None:
        await asyncio.sleep(self.book(lines, time.monotonic()))
