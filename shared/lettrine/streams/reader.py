"""A connection of its own, for reads that block."""

import asyncio

import structlog
from redis.exceptions import ResponseError

from lettrine.errors import Unavailable
from lettrine.streams.client import Client
from lettrine.streams.connection import Connection, RedisCommand
from lettrine.streams.entries import StreamEntry, entries_read
from lettrine.streams.pipeline import is_passing
from lettrine.streams.topology import RETRY_SECONDS

log = structlog.get_logger(__name__)

BLOCK_SECONDS = 2


class NoGroup(Exception):
    """The stream or its group does not exist, or no longer does."""


class Reader:
    """Follows `key` to whichever node has it."""

    def __init__(self, client: Client, key: str) -> None:
        self._client = client
        self._key = key
        self._connection: Connection | None = None
        self._complaint = ""

    async def read(self, command: RedisCommand) -> list[StreamEntry] | None:
        """Return what `command` reads. If Redis fails, pause and return None."""
        topology = self._client.topology
        self._connection = self._connection or topology.connection_to(topology.address_of(self._key))
        try:
            (reply,) = await self._connection.exchange([command], BLOCK_SECONDS)
        except Unavailable as error:
            reply = error
        if not isinstance(reply, Exception):
            return entries_read(reply)
        if str(reply).startswith("NOGROUP"):
            raise NoGroup
        if isinstance(reply, ResponseError) and not is_passing(reply) and str(reply) != self._complaint:
            self._complaint = str(reply)
            log.error("a stream cannot be read", stream=self._key, cause=self._complaint)
        self.close()
        topology.refresh_soon()
        await asyncio.sleep(RETRY_SECONDS)
        return None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
