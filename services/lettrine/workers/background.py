"""Threads that give way to all else, for the work that no clock is waiting for."""

import asyncio
import contextvars
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

A = TypeVar("A")
R = TypeVar("R")

NICENESS = 10
"""Not the lowest priority: a thread that is starved while it holds the GIL would hold up a bot too."""
SWITCH_SECONDS = 0.0002
"""A bot's turn asks for the GIL dozens of times, and by default would wait 5 ms for it at each."""


class Background:
    """A thread cannot raise its priority again, so these are not Celery's, which also play for bots."""

    def __init__(self, threads: int) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        self._pool = ThreadPoolExecutor(threads, initializer=_give_way)

    def running(self, function: Callable[[A], R]) -> Callable[[A], R]:
        """Return a function that has one of these threads call `function`, and waits for it."""
        return lambda argument: self._pool.submit(contextvars.copy_context().run, function, argument).result()

    async def run(self, function: Callable[[A], R], argument: A) -> R:
        """Have one of these threads call `function`, once one is free."""
        return await asyncio.wrap_future(
            self._pool.submit(contextvars.copy_context().run, function, argument)
        )


def _give_way() -> None:
    # Only Linux gives each thread a priority of its own.
    if sys.platform == "linux":
        with suppress(OSError):
            own = threading.get_native_id()
            os.setpriority(os.PRIO_PROCESS, own, os.getpriority(os.PRIO_PROCESS, own) + NICENESS)
