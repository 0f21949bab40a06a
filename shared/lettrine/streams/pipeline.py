"""Writing to one Redis node: all that a turn of the event loop sends goes in one pipeline."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from typing import Any

import structlog
from msgspec import Struct
from redis import exceptions

from lettrine.errors import Unavailable
from lettrine.streams.connection import Connection, RedisCommand

log = structlog.get_logger(__name__)

MAX_QUEUED = 50_000
REPLICA_MS = 1000

_PASSING_ERRORS = (
    exceptions.OutOfMemoryError,
    exceptions.ReadOnlyError,
    exceptions.ClusterDownError,
    exceptions.TryAgainError,
    exceptions.AskError,
    exceptions.MovedError,
)
_PASSING_PREFIXES = ("MISCONF", "BUSY ", "NOREPLICAS", "UNBLOCKED")


class Queued(Struct, gc=False):
    """`replicated` asks that the reply wait until a replica has the write."""

    command: RedisCommand
    reply: asyncio.Future[Any] | None
    replicated: bool = False
    redirections: int = 0


class Pipeline:
    """`write` must be running. `moved` takes back a command that belongs to another node."""

    def __init__(
        self, connection: Connection, moved: Callable[[Queued], None], failed: Callable[[], None]
    ) -> None:
        self._connection = connection
        self._moved = moved
        self._failed = failed
        self._queue: list[Queued] = []
        self._filled = asyncio.Event()
        self._answering = True

    def put(self, queued: Queued) -> None:
        if len(self._queue) < MAX_QUEUED:
            self._queue.append(queued)
            self._filled.set()
        else:
            fail(queued, Unavailable("too many commands are waiting for Redis"))

    async def write(self) -> None:
        with closing(self._connection):
            while await self._filled.wait():
                self._filled.clear()
                batch, self._queue = self._queue, []
                if self._connection.is_replaced:
                    for queued in batch:
                        self._moved(queued)
                    continue
                for queued, result in zip(batch, await self._exchange(batch), strict=True):
                    if isinstance(result, Exception):
                        self._refused(queued, result)
                    elif queued.reply is not None and not queued.reply.done():
                        queued.reply.set_result(result)

    def _refused(self, queued: Queued, error: Exception) -> None:
        if isinstance(error, exceptions.MovedError):
            self._moved(queued)
            return
        if isinstance(error, exceptions.ClusterDownError):
            self._failed()
        fail(queued, error)

    async def _exchange(self, batch: list[Queued]) -> list[Any]:
        commands = [queued.command for queued in batch]
        waits = any([queued.replicated for queued in batch])  # noqa: C419 (a list is faster)
        try:
            results = await self._connection.exchange(
                [*commands, ("WAIT", 1, REPLICA_MS)] if waits else commands
            )
        except Unavailable as error:
            if self._answering:
                log.warning("redis is away", cause=str(error))
            self._answering = False
            self._failed()
            return [Unavailable(*error.args) for _ in batch]
        if not self._answering:
            log.info("redis is back")
        self._answering = True
        if waits and not (isinstance(replicas := results.pop(), int) and replicas):
            return [
                Unavailable("no replica has the write")
                if queued.replicated and not isinstance(result, Exception)
                else result
                for queued, result in zip(batch, results, strict=True)
            ]
        return results


def fail(queued: Queued, error: Exception) -> None:
    if queued.reply is not None and not queued.reply.done():
        queued.reply.set_exception(
            Unavailable(f"Redis refuses for now: {error}") if is_passing(error) else error
        )


def is_passing(error: Exception) -> bool:
    """A server that is full, busy or failing over is unavailable; other errors are ours."""
    return isinstance(error, _PASSING_ERRORS) or str(error).startswith(_PASSING_PREFIXES)
