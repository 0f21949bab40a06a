"""One connection to Redis, with explicit settings and raw replies.

Nothing is ever retried here: a lost reply means that the outcome is unknown, and only the caller
knows whether it is safe to ask again.
"""

import asyncio
from collections.abc import Sequence
from typing import Any

import hiredis
from redis import exceptions
from redis.asyncio import ConnectionPool

from lettrine.errors import Unavailable

RedisCommand = tuple[str | bytes | int | float, ...]
Address = tuple[str, int]

REPLY_SECONDS = 3.0
"""How long Redis may take to answer, beyond the time that a read is asked to block."""
CONNECT_SECONDS = 1.0
"""A dead host sends no refusal, and its replica may have taken over meanwhile."""


class Connection:
    def __init__(self, url: str, node: Address | None = None) -> None:
        """`node` is another node of the cluster that `url` leads to."""
        pool = ConnectionPool.from_url(
            url, protocol=2, socket_timeout=None, socket_connect_timeout=CONNECT_SECONDS
        )
        if node and "path" not in pool.connection_kwargs:
            pool.connection_kwargs |= {"host": node[0] or pool.connection_kwargs["host"], "port": node[1]}
        self._link = pool.make_connection()  # type: ignore[no-untyped-call]

    async def exchange(self, commands: Sequence[RedisCommand], blocks: float = 0) -> list[Any]:
        """Send `commands` at once. Return their replies, with an error in place of each that failed."""
        try:
            async with asyncio.timeout(REPLY_SECONDS + blocks):
                if not self._link.is_connected:
                    await self._link.connect()
                packed = b"".join([hiredis.pack_command(each) for each in commands])  # type: ignore[arg-type]
                await self._link.send_packed_command(packed, check_health=False)
                return [await self._reply() for _ in commands]
        except (exceptions.RedisError, OSError) as error:
            await self.close()
            raise Unavailable(f"Redis does not answer: {error or type(error).__name__}") from error

    async def drop_if_stale(self) -> None:
        """Forget a connection that Redis closed while it was idle, so that no command is lost to it."""
        try:
            if self._link.is_connected and await self._link.can_read():
                await self.close()
        except (exceptions.RedisError, OSError):
            await self.close()

    async def close(self) -> None:
        await self._link.disconnect(nowait=True)

    async def _reply(self) -> Any:
        try:
            return await self._link.read_response()
        except (exceptions.ResponseError, exceptions.ClusterError) as error:
            return error
