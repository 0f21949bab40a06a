"""Sending a job to a Celery pool, and waiting for its result."""

import asyncio
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import redis
from celery import Celery
from kombu.exceptions import OperationalError

from lettrine.errors import Unavailable
from lettrine.streams.bus import Bus
from lettrine.streams.envelopes import encode
from lettrine.streams.keys import Pool, pool_queue
from lettrine.streams.tracing import trace

A = TypeVar("A")
R = TypeVar("R")

CLOCK_SKEW_SECONDS = 5
"""Celery expires a task by the date, and a pool's machine may be this far ahead."""
MOST_QUEUED = 5000


@dataclass(frozen=True)
class Job(Generic[A, R]):
    """A task's name, its types, how long it is waited for, and the pool that runs it."""

    name: str
    argument: type[A]
    result: type[R]
    seconds: float
    pool: Pool = "analysis"


class JobFailed(Exception):
    """The task raised. Its worker has logged why."""


class Jobs:
    """A result comes back as a reply on the bus, like the answer of any service.

    Celery's result backend cannot be awaited: it would block a thread for each job that is out.
    """

    def __init__(self, app: Celery, bus: Bus) -> None:
        self._app = app
        self._bus = bus

    async def run(self, job: Job[A, R], argument: A) -> R:
        """Raise Unavailable if no worker finishes the job in time, or if its lexicon cannot be fetched."""
        results: Any = list[job.result]  # type: ignore[name-defined]
        number, answer = self._bus.expect(results, job.seconds)
        try:
            await asyncio.to_thread(
                self._app.send_task,
                job.name,
                (self._bus.name, number, encode(argument).decode(), trace.get()),
                queue=job.pool,
                expires=job.seconds + CLOCK_SKEW_SECONDS,
                # Celery logs a task's arguments, and these can hold a rack.
                argsrepr="",
            )
        except (OperationalError, redis.RedisError, OSError) as error:
            answer.cancel()
            raise Unavailable("the broker does not answer") from error
        try:
            found: list[R] = await answer
        except Unavailable:
            # Only a worker drops expired tasks, so those of a pool that is down would fill the bus.
            self._bus.client.send("LTRIM", pool_queue(job.pool), 0, MOST_QUEUED - 1)
            raise
        if not found:
            raise JobFailed(job.name)
        return found[0]
