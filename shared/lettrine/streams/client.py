"""A process's way to one Redis: all that a turn of the event loop sends goes in one pipeline."""

import asyncio
import hashlib
from collections.abc import Sequence
from typing import Any

import structlog
from redis import exceptions

from lettrine.streams.connection import Connection, RedisCommand, Unavailable

log = structlog.get_logger(__name__)

MAX_QUEUED = 50_000

_PASSING_ERRORS = (exceptions.OutOfMemoryError, exceptions.ReadOnlyError)
_PASSING_PREFIXES = ("MISCONF", "BUSY ", "NOREPLICAS")


class Script:
    """Lua source. It starts with `#!lua`, so that a full server refuses it before it begins."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class Client:
    """`write` must be running. Replies are as Redis gives them: bytes, numbers and lists."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._connection = Connection(url)
        self._commands: list[RedisCommand] = []
        self._replies: list[asyncio.Future[Any] | None] = []
        self._queued = asyncio.Event()
        self._answering = True

    def call(self, *command: str | bytes | int | float) -> asyncio.Future[Any]:
        """Return the reply to come. It raises Unavailable, or ResponseError for a wrong command."""
        reply = asyncio.get_running_loop().create_future()
        if len(self._commands) >= MAX_QUEUED:
            reply.set_exception(Unavailable("too many commands are waiting for Redis"))
        else:
            self._queue(command, reply)
        return reply

    def send(self, *command: str | bytes | int | float) -> None:
        """Send a command whose loss does no harm."""
        if len(self._commands) < MAX_QUEUED:
            self._queue(command, None)

    async def run(self, script: Script, keys: Sequence[str], *arguments: str | bytes | int) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except exceptions.NoScriptError:
            return await self.call("EVAL", script.source, len(keys), *keys, *arguments)

    async def now(self) -> int:
        """Return Redis's time, in milliseconds."""
        seconds, microseconds = await self.call("TIME")
        return int(seconds) * 1000 + int(microseconds) // 1000

    def blocking_connection(self) -> Connection:
        return Connection(self._url)

    async def write(self) -> None:
        while True:
            await self._queued.wait()
            self._queued.clear()
            commands, replies = self._commands, self._replies
            self._commands, self._replies = [], []
            for reply, result in zip(replies, await self._exchange(commands), strict=True):
                if reply is None or reply.done():
                    continue
                if isinstance(result, Exception):
                    reply.set_exception(_explained(result))
                else:
                    reply.set_result(result)

    def _queue(self, command: RedisCommand, reply: asyncio.Future[Any] | None) -> None:
        self._commands.append(command)
        self._replies.append(reply)
        self._queued.set()

    async def _exchange(self, commands: list[RedisCommand]) -> list[Any]:
        try:
            await self._connection.drop_if_stale()
            results = await self._connection.exchange(commands)
        except Unavailable as error:
            if self._answering:
                log.warning("redis is away", cause=str(error))
            self._answering = False
            return [Unavailable(*error.args) for _ in commands]
        if not self._answering:
            log.info("redis is back")
        self._answering = True
        return results


def _explained(error: Exception) -> Exception:
    """A server that is full, busy or not the primary is unavailable; other errors are ours."""
    if isinstance(error, _PASSING_ERRORS) or str(error).startswith(_PASSING_PREFIXES):
        return Unavailable(f"Redis cannot write: {error}")
    return error
