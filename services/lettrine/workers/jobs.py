"""Running a function as a Celery task, on any worker, and waiting for its result."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
import redis
import structlog
from celery import Celery
from kombu.exceptions import OperationalError
from msgspec import Raw

from lettrine.errors import Unavailable
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.envelopes import Reply, encode
from lettrine.streams.follow import RETENTION_SECONDS
from lettrine.streams.tracing import trace
from lettrine.workers.celery_app import BROKER_SECONDS

log = structlog.get_logger(__name__)

A = TypeVar("A")
R = TypeVar("R")


@dataclass(frozen=True)
class Job(Generic[A, R]):
    """A task's name, which is also its queue; its types; and how long it is waited for."""

    name: str
    argument: type[A]
    result: type[R]
    seconds: float


class JobFailed(Exception):
    """The task raised. Its worker has logged why."""


class Jobs:
    """A result comes back as a reply on the bus, like the answer of any service."""

    def __init__(self, app: Celery, bus: Bus) -> None:
        self._app = app
        self._bus = bus
        self.queues: list[str] = []
        """One for each job that is defined."""
        self.out: Counter[str] = Counter()
        """How many of each job this process is waiting for."""
        self._redis = redis.Redis.from_url(
            bus.client.url, protocol=2, socket_timeout=BROKER_SECONDS, socket_connect_timeout=BROKER_SECONDS
        )

    def define(self, job: Job[A, R], function: Callable[[A], R]) -> None:
        def task(sender: str, number: int, argument: str, cause: str) -> None:
            trace.set(cause)
            try:
                result = [function(msgspec.json.decode(argument, type=job.argument))]
            except Exception:
                log.exception("a job failed", job=job.name)
                result = []
            self._reply(sender, Reply(number, "answer", Raw(encode(result))))

        self._app.task(name=job.name)(task)
        self.queues.append(job.name)

    async def run(self, job: Job[A, R], argument: A) -> R:
        """Raise Unavailable if no worker finishes the job in time."""
        results: Any = list[job.result]  # type: ignore[name-defined]
        number, answer = self._bus.expect(results, job.seconds)
        try:
            await asyncio.to_thread(
                self._app.send_task,
                job.name,
                (self._bus.name, number, encode(argument).decode(), trace.get()),
                queue=job.name,
                expires=job.seconds,
                # Celery logs a task's arguments, and these can hold a rack.
                argsrepr="",
            )
        except (OperationalError, redis.RedisError, OSError) as error:
            answer.cancel()
            raise Unavailable("the broker does not answer") from error
        self.out[job.name] += 1
        try:
            found: list[R] = await answer
        finally:
            self.out[job.name] -= 1
        if not found:
            raise JobFailed(job.name)
        return found[0]

    def _reply(self, sender: str, reply: Reply) -> None:
        with self._redis.pipeline(transaction=False) as pipeline:
            pipeline.xadd(keys.replies(sender), {"m": encode([reply])})
            pipeline.expire(keys.replies(sender), RETENTION_SECONDS)
            pipeline.execute()
