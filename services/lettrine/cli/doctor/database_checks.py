"""Whether the database is whole, and agrees with Redis. Nothing is written to it."""

from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from lettrine.cli.doctor.findings import Finding
from lettrine.cli.doctor.redis_checks import RedisFacts
from lettrine.lexicons.folder import lists_in
from lettrine.lexicons.store import LexiconStore
from lettrine.records import list_contents, list_names, server_id
from lettrine.records.database import damage_message, is_damage
from lettrine.records.engine import NEWER_DATABASE, engine_for, is_known_revision
from lettrine.records.schema import players
from lettrine.runtime.settings import Settings, SettingsError


def check_database(settings: Settings, redis: RedisFacts | None) -> Iterator[Finding]:
    try:
        engine = engine_for(settings)
    except SettingsError as error:
        yield Finding("problem", str(error))
        return
    file = Path(engine.url.database or "") if engine.dialect.name == "sqlite" else None
    # Opening a file that is missing or empty would write it.
    opened = (
        sa.create_engine("sqlite://") if file and not (file.is_file() and file.stat().st_size) else engine
    )
    try:
        with opened.begin() as connection:
            if file and connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                yield Finding("problem", damage_message(engine))
                return
            yield from _check_contents(connection, redis)
            yield from check_word_lists(connection, settings.data_dir)
    except sa.exc.DBAPIError as error:
        cause = f"The database cannot be used: {str(error.orig).splitlines()[0]}. Check that it is running."
        yield Finding("problem", damage_message(engine) if is_damage(error) else cause)
    finally:
        opened.dispose()


def _check_contents(connection: sa.Connection, redis: RedisFacts | None) -> Iterator[Finding]:
    tables = sa.inspect(connection).get_table_names()
    if "alembic_version" in tables:
        revision = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
        if not is_known_revision(revision):
            yield Finding("problem", NEWER_DATABASE)
            return
        yield Finding("ok", f"The database opens, and is at revision {revision}.")
    if redis is None:
        return
    if problem := server_id.mismatch(connection, redis.identity):
        yield Finding("problem", problem)
        return
    signed_up = sa.select(players.c.id).where(players.c.kind != "guest")
    unknown = redis.accounts.difference(connection.scalars(signed_up) if players.name in tables else ())
    if unknown:
        yield Finding(
            "warning",
            f"Accounts that Redis knows and the database does not: {len(unknown):,}. The database is older "
            "than Redis, or was lost. If there is a later copy, stop the server and put it back.",
        )
    else:
        yield Finding("ok", "The database and Redis belong together.")


def check_word_lists(connection: sa.Connection, data_dir: Path) -> Iterator[Finding]:
    """A list that has a name and is only in the folder has yet to be taken in."""
    stored, lost = list_contents.whole_lists(connection), []
    for sha256 in sorted(stored | list_names.named_lists(connection)):
        try:
            if sha256 in stored:
                list_contents.read_words(connection, sha256)
            else:
                LexiconStore(data_dir).words(sha256)
        except (LookupError, OSError):
            lost.append(sha256)
    for sha256 in lost:
        yield Finding("problem", f"The word list {sha256} is lost or damaged. Add the same list again.")
    if waiting := lists_in(data_dir / "lexicons").keys() - stored:
        yield Finding(
            "warning",
            f"Word lists that are only in {data_dir}: {len(waiting):,}. "
            "Keep that folder until a dictionary has run on it, and taken them into the database.",
        )
    if stored and not lost:
        yield Finding("ok", f"The word lists in the database are whole. There are {len(stored):,}.")
