"""What the workers service knows of the Celery pools: their replicas, and what those have loaded."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import redis
from cachetools import LRUCache
from celery import Celery
from kombu.exceptions import KombuError

from lettrine.errors import Unavailable
from lettrine.streams.keys import Pool
from lettrine.workers.jobs import JobFailed, Jobs
from lettrine.workers.thinking import WARM, Need

COUNT_SECONDS = 5
REMEMBERED = 32


class Slots:
    """A semaphore with `each` slots for every replica of a pool."""

    def __init__(self, each: int) -> None:
        self._each = each
        self._size = each
        self._free = asyncio.Semaphore(each)
        self._wanted = each

    def fit(self, replicas: int) -> None:
        """Slots are added at once, and removed as their jobs end."""
        self._wanted = self._each * max(1, replicas)
        while self._size < self._wanted:
            self._size += 1
            self._free.release()

    @asynccontextmanager
    async def taken(self) -> AsyncIterator[None]:
        await self._free.acquire()
        try:
            yield
        finally:
            if self._size > self._wanted:
                self._size -= 1
            else:
                self._free.release()


class Pools:
    """Until `keep_counting` runs, each pool counts as one replica."""

    def __init__(self, app: Celery, jobs: Jobs, stopping: asyncio.Event) -> None:
        self._app = app
        self._jobs = jobs
        self._stopping = stopping
        self._slots: list[tuple[Pool, Slots]] = []
        self._warming = LRUCache[tuple[Pool, Need], asyncio.Task[bool]](REMEMBERED)

    def slots(self, pool: Pool, each: int) -> Slots:
        self._slots.append((pool, Slots(each)))
        return self._slots[-1][1]

    async def keep_counting(self) -> None:
        while True:
            with suppress(KombuError, redis.RedisError, OSError):
                replicas = await asyncio.to_thread(count_replicas, self._app)
                for pool, slots in self._slots:
                    slots.fit(replicas[pool])
            await asyncio.sleep(COUNT_SECONDS)

    async def warm(self, pool: Pool, need: Need) -> None:
        """Return once a replica has loaded `need`. That can take longer than any job is waited for."""
        if (pool, need) not in self._warming:
            self._warming[pool, need] = asyncio.create_task(self._ask_until_warm(pool, need))
        if not await asyncio.shield(self._warming[pool, need]):
            raise Unavailable(f"the {pool} pool is not ready")

    async def _ask_until_warm(self, pool: Pool, need: Need) -> bool:
        try:
            while not self._stopping.is_set():
                if await self._jobs.run(WARM[pool], need):
                    return True
        except JobFailed:
            # The job itself will then fail, and its sender knows what to do about that.
            return True
        except Unavailable:
            pass
        self._warming.pop((pool, need), None)
        return False


def count_replicas(app: Celery) -> Counter[str]:
    """Ask every worker which queues it serves, through Celery's remote control."""
    answers = app.control.inspect().active_queues() or {}
    return Counter(queue["name"] for queues in answers.values() for queue in queues)
