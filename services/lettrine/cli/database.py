"""Opening a server's database, for the commands that must work while it is stopped."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from lettrine.cli import stores
from lettrine.cli.options import fail
from lettrine.lexicons.wordlist import WordList
from lettrine.records import list_contents, server_id
from lettrine.records.database import damage_message, is_damage
from lettrine.records.engine import engine_for, migrate, writing
from lettrine.runtime.settings import Settings, SettingsError


@contextmanager
def open_database(settings: Settings, create: bool = False, migrated: bool = True) -> Iterator[sa.Engine]:
    """Yield an engine that writes. Unless asked, none is created: a wrong folder must not get one."""
    if not create and not settings.database_url and not os.path.isfile(settings.data_dir / "records.sqlite"):  # noqa: PTH113
        fail(f"{settings.data_dir} holds no database. Give --data, or set LETTRINE_DATABASE_URL.")
    try:
        engine = engine_for(settings)
    except SettingsError as error:
        fail(str(error))
    try:
        if not create and engine.dialect.name == "sqlite" and not Path(engine.url.database or "").is_file():
            fail(f"There is no database at {engine.url.database}.")
        if migrated:
            migrate(engine)
        yield writing(engine)
        engine.dispose()
    except sa.exc.DBAPIError as error:
        if is_damage(error):
            fail(damage_message(engine))
        fail(f"The database cannot be used: {str(error.orig).splitlines()[0]}")
    except SettingsError as error:
        fail(str(error))


def stored_words(settings: Settings, sha256: str) -> WordList:
    """Raise LookupError if the database has no such list, or cannot be read."""
    try:
        with engine_for(settings).connect() as connection:
            return list_contents.read_words(connection, sha256)
    except (sa.exc.DBAPIError, SettingsError) as error:
        raise LookupError(sha256) from error


def pair_stores(settings: Settings, engine: sa.Engine) -> None:
    """Make the database and the Redis belong together, whatever they belonged to before."""
    with engine.begin() as connection:
        own_id = server_id.own_id(connection)
    stores.with_redis(settings, lambda store: server_id.write_redis(store, own_id))
    with engine.begin() as connection:
        server_id.confirm(connection)
