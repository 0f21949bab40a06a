"""How an operator's commands reach a server's database and Redis."""

import asyncio
import json
import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa

from lettrine.cli.options import data_dir, fail
from lettrine.records.engine import engine_for, migrate, writing
from lettrine.rules.refusal import Refused
from lettrine.runtime.logs import configure_logs
from lettrine.runtime.settings import Settings, SettingsError
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client
from lettrine.streams.connection import Unavailable

T = TypeVar("T")


def settings_of(data: Path | None) -> Settings:
    """Return the settings of the server that runs in the data folder, or else the environment's."""
    folder = data_dir(data)
    try:
        running = json.loads((folder / "run.json").read_bytes())["settings"]
    except (FileNotFoundError, NotADirectoryError):
        running = {}
    except (OSError, ValueError, LookupError, TypeError):
        fail(f"{folder / 'run.json'} cannot be read. Run this as the server's user.")
    try:
        return Settings.from_environment(os.environ | running | {"LETTRINE_DATA": str(folder)})
    except SettingsError as error:
        fail(str(error))


@contextmanager
def database(settings: Settings, create: bool = False, migrated: bool = True) -> Iterator[sa.Engine]:
    """Yield an engine that writes. Unless asked, none is created: a wrong folder must not get one."""
    if not create and not settings.database_url and not os.path.isfile(settings.data_dir / "records.sqlite"):  # noqa: PTH113
        fail(f"{settings.data_dir} holds no database. Give --data, or set LETTRINE_DATABASE_URL.")
    try:
        engine = engine_for(settings)
        if not create and engine.dialect.name == "sqlite" and not Path(engine.url.database or "").is_file():
            fail(f"There is no database at {engine.url.database}.")
        if migrated:
            migrate(engine)
        yield writing(engine)
        engine.dispose()
    except sa.exc.DBAPIError as error:
        fail(f"The database cannot be used: {str(error.orig).splitlines()[0]}")
    except (SettingsError, Refused) as error:
        fail(str(error))


def ask(settings: Settings, service: str, request: object, answer: type[T]) -> T | None:
    """Return a running service's answer, or None if it gives none."""

    async def asked() -> T | None:
        bus = Bus(Client(settings.requests_url), "cli")
        running = asyncio.create_task(bus.run())
        try:
            return await bus.ask(service, request, answer)
        except Unavailable:
            return None
        finally:
            running.cancel()

    return asyncio.run(asked())


def with_redis(settings: Settings, work: Callable[[Client], Awaitable[T]]) -> T:
    if settings.redis_url is None:
        fail(f"No server is running in {settings.data_dir}. Give --data, or set LETTRINE_REDIS_URL.")
    try:
        store = Client(settings.redis_url)
    except (ValueError, TypeError) as error:
        fail(f"LETTRINE_REDIS_URL is wrong: {error}")

    async def connected() -> T:
        writer = asyncio.create_task(store.write())
        try:
            return await work(store)
        finally:
            writer.cancel()

    configure_logs("cli", "error")
    try:
        return asyncio.run(connected())
    except Unavailable as error:
        fail(f"{str(error).rstrip('.')}. Run this again once the server is up.")
