"""Doing in one go what many callers ask for at about the same time."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Generic, TypeVar

from lettrine.errors import Unavailable

T = TypeVar("T")
R = TypeVar("R")


class Batches(Generic[T, R]):
    """There is no timer: a batch is what was asked for while the ones before it were under way.

    `run` returns a result for each item, in order. It must be safe to repeat, because the items of a batch
    that fails are run again in halves, until only a bad one is left to fail.
    """

    def __init__(
        self,
        run: Callable[[list[T]], Awaitable[list[R]]],
        *,
        most: int,
        at_once: int = 1,
        slot: Callable[[], AbstractAsyncContextManager[None]] = nullcontext,
    ) -> None:
        """Each batch runs in a `slot`, and goes on filling while it waits for one."""
        self._slot = slot
        self._run = run
        self._most = most
        self._at_once = at_once
        self._waiting: list[tuple[T, asyncio.Future[R]]] = []
        self._runners: set[asyncio.Task[None]] = set()

    def add(self, item: T) -> asyncio.Future[R]:
        """Return the item's result to come."""
        result = asyncio.get_running_loop().create_future()
        if len(self._waiting) % self._most == 0 and len(self._runners) < self._at_once:
            self._runners.add(asyncio.create_task(self._run_waiting()))
        self._waiting.append((item, result))
        return result

    async def _run_waiting(self) -> None:
        while self._waiting:
            async with self._slot():
                if batch := self._waiting[: self._most]:
                    del self._waiting[: self._most]
                    await self._settle_or_fail_all(batch)
        self._runners.discard(asyncio.current_task())

    async def _settle_or_fail_all(self, batch: list[tuple[T, asyncio.Future[R]]]) -> None:
        try:
            await self._settle(batch)
        except Unavailable as error:
            # Those behind would wait as long again, batch after batch, for the same answer.
            waiting, self._waiting = self._waiting, []
            for _, result in (*batch, *waiting):
                if not result.done():
                    result.set_exception(Unavailable(*error.args))

    async def _settle(self, batch: list[tuple[T, asyncio.Future[R]]]) -> None:
        try:
            found = list(zip(batch, await self._run([item for item, _ in batch]), strict=True))
        except Unavailable:
            raise
        except Exception as error:
            if len(batch) > 1:
                await self._settle(batch[: len(batch) // 2])
                await self._settle(batch[len(batch) // 2 :])
            elif not batch[0][1].done():
                batch[0][1].set_exception(error)
            return
        for (_, result), value in found:
            if not result.done():
                result.set_result(value)
