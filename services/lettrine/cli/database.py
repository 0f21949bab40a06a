"""Opening a server's database, for the commands that must work while it is stopped."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from lettrine.cli.options import fail
from lettrine.records.engine import engine_for, migrate, writing
from lettrine.runtime.settings import Settings, SettingsError


@contextmanager
def open_database(settings: Settings, create: bool = False, migrated: bool = True) -> Iterator[sa.Engine]:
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
    except SettingsError as error:
        fail(str(error))
