"""Finding keys by pattern, on one Redis or on every primary of a cluster."""

from collections.abc import AsyncGenerator

from lettrine.streams.client import Client
from lettrine.streams.connection import Connection

AT_ONCE = 200


async def scan(store: Client, pattern: str) -> AsyncGenerator[list[str], None]:
    """Yield, in batches, every key that is there all along. Some can come twice."""
    for node in await store.topology.primaries():
        connection, cursor = Connection(store.url, node), b""
        try:
            while cursor != b"0":
                ((cursor, found),) = await connection.exchange(
                    [("SCAN", cursor or 0, "MATCH", pattern, "COUNT", AT_ONCE)]
                )
                if found:
                    yield [key.decode() for key in found]
        finally:
            connection.close()
