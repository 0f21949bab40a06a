"""Running queries off the event loop. A database that is down makes them unavailable."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
import structlog

from lettrine.errors import Unavailable
from lettrine.records import server_id
from lettrine.records.engine import CONNECTIONS, PATIENCE_SECONDS, migrate, writing
from lettrine.runtime.settings import SettingsError
from lettrine.streams.client import Client

log = structlog.get_logger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[sa.Connection, P], T]

RETRY_SECONDS = 1
MOST_CHECKED_PAGES = 25_000


class Database:
    """A query is a plain function of a connection, and runs in a transaction of its own."""

    def __init__(self, engine: sa.Engine) -> None:
        self._reading, self._writing = engine, writing(engine)
        self._readers = ThreadPoolExecutor(CONNECTIONS // 2)
        # SQLite has one writer, and makes the others poll for its lock.
        self._writers = ThreadPoolExecutor(1 if engine.dialect.name == "sqlite" else CONNECTIONS // 2)
        self._migrated = asyncio.Event()
        self._answering = True

    async def open(self, store: Client) -> str:
        """Migrate once both stores answer, and return their id. Raise SettingsError if they are unusable."""
        while True:
            try:
                own_id = await self._open(store)
                self._migrated.set()
                return own_id
            except Unavailable as error:
                if isinstance(error.__cause__, sa.exc.DBAPIError) and is_damage(error.__cause__):
                    raise SettingsError(damage_message(self._reading)) from None
                await asyncio.sleep(RETRY_SECONDS / 5)

    async def _open(self, store: Client) -> str:
        async def in_transaction(query: Callable[[sa.Connection], T]) -> T:
            return await self._run(self._writers, lambda: _in_transaction(self._writing, query))

        in_redis = await server_id.read_redis(store)
        if not await in_transaction(_passes_quick_check):
            raise SettingsError(damage_message(self._reading))
        if problem := await in_transaction(lambda connection: server_id.mismatch(connection, in_redis)):
            # Another replica may have written the id to both since Redis was read.
            if await server_id.read_redis(store) != in_redis:
                raise Unavailable("the stores are being set up")
            raise SettingsError(problem)
        await self._run(self._writers, lambda: migrate(self._reading))
        own_id = await in_transaction(server_id.own_id)
        if in_redis.id is None:
            await server_id.write_redis(store, own_id)
        await in_transaction(server_id.confirm)
        return own_id

    async def read(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._transact(self._readers, self._reading, lambda c: query(c, *args, **kwargs))

    async def write(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._transact(self._writers, self._writing, lambda c: query(c, *args, **kwargs))

    async def _transact(
        self, threads: ThreadPoolExecutor, engine: sa.Engine, query: Callable[[sa.Connection], T]
    ) -> T:
        asked = time.monotonic()

        def transact() -> T:
            if time.monotonic() - asked > PATIENCE_SECONDS:
                raise Unavailable("the database is too slow")
            return _in_transaction(engine, query)

        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._migrated.wait()
        except TimeoutError:
            raise Unavailable("the database is not open yet") from None
        return await self._run(threads, transact)

    async def _run(self, threads: ThreadPoolExecutor, job: Callable[[], T]) -> T:
        try:
            result = await asyncio.get_running_loop().run_in_executor(threads, job)
        except sa.exc.DBAPIError as error:
            if not is_outage(error) and not is_damage(error):
                raise
            if self._answering and is_damage(error) and self._migrated.is_set():
                log.error(damage_message(self._reading))
            elif self._answering and not is_damage(error):
                log.warning("the database is away", cause=str(error.orig))
            self._answering = False
            raise Unavailable("the database does not answer") from error
        if not self._answering:
            log.info("the database is back")
        self._answering = True
        return result


def is_damage(error: sa.exc.DBAPIError) -> bool:
    return _sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def damage_message(engine: sa.Engine) -> str:
    return (
        f"The database {engine.url.database} is damaged. Put back a whole copy of it, or restore a backup "
        "into an empty folder. Without either, the `.recover` command of sqlite3 can save most of it."
    )


def _passes_quick_check(connection: sa.Connection) -> bool:
    """A larger file would delay the start, and is left to `lettrine doctor`."""
    ask = connection.exec_driver_sql
    if connection.dialect.name != "sqlite" or ask("PRAGMA page_count").scalar_one() > MOST_CHECKED_PAGES:
        return True
    return ask("PRAGMA quick_check(1)").scalar() == "ok"


def _in_transaction(engine: sa.Engine, query: Callable[[sa.Connection], T]) -> T:
    with engine.begin() as connection:
        return query(connection)


def _sqlite_code(error: sa.exc.DBAPIError) -> int:
    """The low byte is the kind of error."""
    return int(getattr(error.orig, "sqlite_errorcode", sqlite3.SQLITE_ERROR)) & 0xFF


def is_outage(error: sa.exc.DBAPIError) -> bool:
    """Tell what may pass from a mistake of ours, which would fail again however often it was tried."""
    if isinstance(error.orig, sqlite3.Error):
        # SQLite calls a wrong statement "operational" too, with the plain code.
        return isinstance(error, sa.exc.OperationalError) and _sqlite_code(error) != sqlite3.SQLITE_ERROR
    return isinstance(error, sa.exc.OperationalError | sa.exc.InterfaceError | sa.exc.InternalError)
