"""One connection to Redis, with explicit settings and raw replies.

Nothing is ever retried here: a lost reply means that the outcome is unknown, and only the caller
knows whether it is safe to ask again.

redis-py opens the connection, so a URL means all that it means there. hiredis then parses what arrives
all at once, since redis-py's own reading costs several times as much for each reply.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

import hiredis
from redis import exceptions
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import DefaultParser

from lettrine.errors import Unavailable

RedisCommand = tuple[str | bytes | int | float, ...]
Address = tuple[str, int]

REPLY_SECONDS = 3.0
"""How long Redis may take to answer, beyond the time that a read is asked to block."""
CONNECT_SECONDS = 1.0
"""A dead host sends no refusal, and its replica may have taken over meanwhile."""

_INCOMPLETE = object()


class Connection:
    """It opens when it is first used, and again after any failure."""

    def __init__(
        self, url: str, node: Address | None = None, unasked: Callable[[Any], bool] | None = None
    ) -> None:
        """`node` is another node of the cluster that `url` leads to.

        `unasked` is shown all that Redis sends, and returns True for what is not the reply to a command.
        """
        self.node = node
        # With no driver_info, redis-py does not search the installed packages for its own version each time.
        pool = ConnectionPool.from_url(
            url, protocol=2, socket_timeout=None, socket_connect_timeout=CONNECT_SECONDS, driver_info=None
        )
        options = pool.connection_kwargs
        if node and "path" not in options:
            options |= {"host": node[0] or options["host"], "port": node[1]}
        self._opener = pool.make_connection()  # type: ignore[no-untyped-call]
        self._unasked = unasked
        self._wire: _Wire | None = None
        self._opening: asyncio.Timeout | None = None
        self.is_replaced = False
        """Another node of the cluster has taken this one's place."""

    @property
    def is_open(self) -> bool:
        return self._wire is not None and self._wire.is_open

    async def exchange(
        self, commands: Sequence[RedisCommand], blocks: float = 0, replies: int | None = None
    ) -> list[Any]:
        """Send `commands` at once. Return their replies, with an error in place of each that failed.

        Give the number of `replies` if some commands have none.
        """
        wire = self._wire
        if wire is None or not wire.is_open:
            wire = self._wire = await self._open()
        timer = asyncio.get_running_loop().call_later(REPLY_SECONDS + blocks, wire.close, "it is too slow")
        try:
            return await wire.send(commands, replies or len(commands))
        except asyncio.CancelledError:
            self.close()
            raise
        finally:
            timer.cancel()

    def close(self, cause: str = "the connection was given up") -> None:
        """An exchange that is under way fails, even if it is still connecting."""
        if self._opening and not self._opening.expired():
            self._opening.reschedule(0)
        if self._wire:
            self._wire.close(cause)

    async def _open(self) -> "_Wire":
        try:
            async with asyncio.timeout(REPLY_SECONDS) as self._opening:
                await self._opener.connect()
            # redis-py has no public way to hand over its connection.
            writer, self._opener._writer = self._opener._writer, None
        except (exceptions.RedisError, OSError) as error:
            raise Unavailable(f"Redis does not answer: {error or type(error).__name__}") from error
        finally:
            self._opening = None
            await self._opener.disconnect(nowait=True)
        if writer.is_closing():
            raise Unavailable("Redis does not answer: it closed the connection")
        return _Wire(writer, self._unasked)


class _Wire(asyncio.Protocol):
    """An open connection, which has at most one batch of commands under way."""

    def __init__(self, writer: asyncio.StreamWriter, unasked: Callable[[Any], bool] | None) -> None:
        # The writer would close the connection if it were collected.
        self._writer = writer
        self._transport = writer.transport
        self._unasked = unasked
        self._parser = hiredis.Reader(replyError=DefaultParser.parse_error, notEnoughData=_INCOMPLETE)
        self._replies: list[Any] = []
        self._expected = 0
        self._answered: asyncio.Future[list[Any]] | None = None
        self.is_open = True
        self._transport.set_protocol(self)

    def send(self, commands: Sequence[RedisCommand], replies: int) -> asyncio.Future[list[Any]]:
        packed = b"".join(map(hiredis.pack_command, commands))  # type: ignore[arg-type]
        self._replies, self._expected = [], replies
        self._answered = asyncio.get_running_loop().create_future()
        self._transport.write(packed)
        return self._answered

    def close(self, cause: str) -> None:
        if self.is_open:
            self.is_open = False
            self._transport.abort()
        if self._answered and not self._answered.done():
            self._answered.set_exception(Unavailable(f"Redis does not answer: {cause}"))

    def data_received(self, data: bytes) -> None:
        self._parser.feed(data)
        while self.is_open and (reply := self._parser.gets()) is not _INCOMPLETE:
            if isinstance(reply, exceptions.ConnectionError):
                # Such as a Redis that is still loading its data.
                self.close(str(reply))
            elif not (self._unasked and self._unasked(reply)):
                self._replies.append(reply)
        if self._answered and not self._answered.done() and len(self._replies) >= self._expected:
            self._answered.set_result(self._replies)

    def connection_lost(self, error: Exception | None) -> None:
        self.close(str(error or "it closed the connection"))
