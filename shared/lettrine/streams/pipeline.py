"""Writing to one Redis node: all that a turn of the event loop sends goes in one pipeline."""

import asyncio
from collections.abc import Callable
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
            settle(queued, Unavailable("too many commands are waiting for Redis"))

    async def write(self) -> None:
        while True:
            await self._filled.wait()
            self._filled.clear()
            batch, self._queue = self._queue, []
            for queued, result in zip(batch, await self._exchange(batch), strict=True):
                if isinstance(result, exceptions.MovedError):
                    self._moved(queued)
                    continue
                if isinstance(result, exceptions.ClusterDownError):
                    self._failed()
                settle(queued, result)

    async def _exchange(self, batch: list[Queued]) -> list[Any]:
        commands = [queued.command for queued in batch]
        waits = any([queued.replicated for queued in batch])  # noqa: C419 (a list is faster)
        try:
            await self._connection.drop_if_stale()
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


def settle(queued: Queued, result: Any) -> None:
    if queued.reply is None or queued.reply.done():
        return
    if not isinstance(result, Exception):
        queued.reply.set_result(result)
    elif is_passing(result):
        queued.reply.set_exception(Unavailable(f"Redis refuses for now: {result}"))
    else:
        queued.reply.set_exception(result)


def is_passing(error: Exception) -> bool:
    """A server that is full, busy or failing over is unavailable; other errors are ours."""
    return isinstance(error, _PASSING_ERRORS) or str(error).startswith(_PASSING_PREFIXES)
