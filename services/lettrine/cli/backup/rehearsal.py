"""Checking a backup by rehearsing its restore.

The database is really restored, into a scratch file. There may be no Redis to spare, so its part is taken
as far as the commands that would be sent.
"""

import os
import sqlite3
import zipfile
from functools import partial
from pathlib import Path

import sqlalchemy as sa

from lettrine.cli.backup import database_rows, redis_contents, word_lists
from lettrine.cli.backup.bundle import manifest_of


class Unrestorable(Exception):
    """Its text is the cause, with no full stop."""


def rehearse_restore(path: Path, scratch: Path) -> None:
    """Raise Unrestorable if a restore would fail. `scratch` is a new file, which the caller removes."""
    engine = sa.create_engine("sqlite://", creator=partial(_connect, scratch), hide_parameters=True)
    _drop_from_cache(path)
    try:
        with zipfile.ZipFile(path) as bundle:
            if damaged := bundle.testzip():
                raise ValueError(f"{damaged} is damaged")
            database_rows.load(engine, bundle, manifest_of(bundle).schema)
            word_lists.load_folder(engine, bundle)
            redis_contents.rehearse(bundle, partial(database_rows.has_game, engine))
    except Exception as error:
        # Whatever stops the rehearsal would stop a restore.
        cause = error.orig if isinstance(error, sa.exc.StatementError) else error
        raise Unrestorable(str(cause).partition("\n")[0].rstrip(".") or type(cause).__name__) from error
    finally:
        engine.dispose()


def _connect(file: Path) -> sqlite3.Connection:
    """With no journal, it takes half the room. With no locks, it works on a network disk."""
    connection = sqlite3.connect(f"{file.absolute().as_uri()}?nolock=1", uri=True)
    for pragma in ("journal_mode = OFF", "synchronous = OFF", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
    return connection


def _drop_from_cache(path: Path) -> None:
    """Have the check read what the disk holds, and not what the kernel remembers writing."""
    if hasattr(os, "posix_fadvise"):
        with path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
