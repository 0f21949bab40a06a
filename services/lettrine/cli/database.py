"""Opening a server's database, for the commands that must work while it is stopped."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from lettrine.cli import stores
from lettrine.cli.options import fail
from lettrine.errors import Unavailable
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.names import Naming
from lettrine.lexicons.wordlist import WordList
from lettrine.messages.stored_lexicons import SERVER
from lettrine.records import list_contents, list_names, server_id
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


def pair_stores(settings: Settings, engine: sa.Engine) -> None:
    """Make the database and the Redis belong together, whatever they belonged to before."""
    with engine.begin() as connection:
        own_id = server_id.own_id(connection)
    stores.with_redis(settings, lambda store: server_id.write_redis(store, own_id))
    with engine.begin() as connection:
        server_id.confirm(connection)


def stored_names(settings: Settings) -> list[Naming]:
    with _if_usable(settings) as engine, engine.connect() as connection:
        return list_names.names_of(connection, SERVER)


def stored_words(settings: Settings, sha256: str) -> WordList:
    """Raise LookupError if the database has no such list."""
    with _if_usable(settings) as engine, engine.connect() as connection:
        return list_contents.read_words(connection, sha256)


def store_lexicon(settings: Settings, lexicon: LexiconInfo, words: WordList) -> None:
    now = time.time_ns() // 10**6
    with _if_usable(settings) as engine, writing(engine).begin() as connection:
        list_contents.store_whole(connection, words, now)
        list_names.name_list(connection, lexicon, now)


@contextmanager
def _if_usable(settings: Settings) -> Iterator[sa.Engine]:
    """Raise Unavailable if the database is away, or has no tables for lexicons yet."""
    try:
        engine = engine_for(settings)
        try:
            yield engine
        finally:
            engine.dispose()
    except sa.exc.DBAPIError as error:
        raise Unavailable(str(error.orig).partition("\n")[0]) from error
    except SettingsError as error:
        raise Unavailable(str(error)) from error
