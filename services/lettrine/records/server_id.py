"""Making sure that the database and the durable Redis belong together: each holds the same random id.

With an emptied database, a stranger could take a player's name. With an emptied Redis, every game in play
would vanish without a word.
"""

import asyncio
import secrets
from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa
import structlog

from lettrine.errors import Unavailable
from lettrine.records.engine import lock
from lettrine.records.schema import players, server
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.scanning import scan

log = structlog.get_logger(__name__)

LOOK_SECONDS = 30
ACCEPT = "run `lettrine doctor --accept-stores`"


class InRedis(NamedTuple):
    """A release before ids left none, so its accounts tell that it had a database."""

    id: str | None
    has_accounts: bool


async def read_redis(store: Client) -> InRedis:
    if found := await store.call("GET", keys.SERVER_ID):
        return InRedis(found.decode(), False)
    async for _ in scan(store, keys.kind("*")):
        return InRedis(None, True)
    return InRedis(None, False)


def mismatch(connection: sa.Connection, in_redis: InRedis) -> str | None:
    """Return the cause and the remedy if the two do not belong together. The schema can be of any age."""
    tables = sa.inspect(connection).get_table_names()
    own = sa.select(server.c.id, server.c.confirmed)
    row = connection.execute(own).first() if server.name in tables else None
    if row is None and (in_redis.id or (in_redis.has_accounts and players.name not in tables)):
        return (
            "The database is empty, or is an old copy, but Redis belongs to a server that had another. Put "
            "the right one back, or check LETTRINE_DATABASE_URL, or restore a backup into an empty folder. "
            f"To go on without its accounts, ratings and finished games, {ACCEPT}."
        )
    if row and in_redis.id and in_redis.id != row.id:
        return (
            "The database and Redis come from two different servers. Put the right one back, or check "
            f"LETTRINE_DATABASE_URL and LETTRINE_REDIS_URL. To use these two together all the same, {ACCEPT}."
        )
    if row and row.confirmed and not in_redis.id:
        return (
            "Redis is empty, but the database belongs to a server that had one. Put its files back, or check "
            "LETTRINE_REDIS_URL, or restore a backup into an empty folder. To go on without the games in "
            f"play, the guests and the sign-ins, {ACCEPT}."
        )
    return None


def own_id(connection: sa.Connection) -> str:
    """Return the database's id, which is made if it has none. Store it in Redis, and then `confirm` it."""
    lock(connection, "server id")
    found: str | None = connection.scalar(sa.select(server.c.id))
    if found is None:
        found = secrets.token_hex(16)
        connection.execute(sa.insert(server), {"id": found, "confirmed": False})
    return found


def confirm(connection: sa.Connection) -> None:
    connection.execute(sa.update(server).where(~server.c.confirmed).values(confirmed=True))


async def write_redis(store: Client, server_id: str) -> None:
    await store.call("SET", keys.SERVER_ID, server_id)


async def watch_redis(store: Client, server_id: str) -> None:
    """Play goes on in a Redis that is emptied meanwhile. So say it now, and do not refuse it weeks later."""
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        with suppress(Unavailable):
            if await store.call("GET", keys.SERVER_ID) is None:
                log.error("redis has been emptied: only a backup has its games in play and its sign-ins")
                await write_redis(store, server_id)
