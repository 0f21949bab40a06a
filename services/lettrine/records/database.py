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
from lettrine.records.engine import CONNECTIONS, PATIENCE_SECONDS, migrate, writing

log = structlog.get_logger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[sa.Connection, P], T]

RETRY_SECONDS = 1


class Database:
    """A query is a plain function of a connection, and runs in a transaction of its own."""

    def __init__(self, engine: sa.Engine) -> None:
        self._reading, self._writing = engine, writing(engine)
        self._readers = ThreadPoolExecutor(CONNECTIONS // 2)
        # SQLite has one writer, and makes the others poll for its lock.
        self._writers = ThreadPoolExecutor(1 if engine.dialect.name == "sqlite" else CONNECTIONS // 2)
        self._migrated = asyncio.Event()
        self._answering = True

    async def open(self) -> None:
        """Migrate, as soon as the database answers."""
        while not self._migrated.is_set():
            try:
                await self._run(self._writers, lambda: migrate(self._reading))
                self._migrated.set()
            except Unavailable:
                await asyncio.sleep(RETRY_SECONDS)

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
            with engine.begin() as connection:
                return query(connection)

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
            if not _is_outage(error):
                raise
            if self._answering:
                log.warning("the database is away", cause=str(error.orig))
            self._answering = False
            raise Unavailable("the database does not answer") from error
        if not self._answering:
            log.info("the database is back")
        self._answering = True
        return result


def _is_outage(error: sa.exc.DBAPIError) -> bool:
    """Tell what may pass from a mistake of ours, which would fail again however often it was tried."""
    if isinstance(error.orig, sqlite3.Error):
        # SQLite calls a wrong statement "operational" too, with the plain code. The low byte is the kind.
        code = getattr(error.orig, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        return isinstance(error, sa.exc.OperationalError) and code != sqlite3.SQLITE_ERROR
    return isinstance(error, sa.exc.OperationalError | sa.exc.InterfaceError | sa.exc.InternalError)
