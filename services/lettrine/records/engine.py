"""Opening SQLite or PostgreSQL, and bringing its schema up to date."""

import zlib
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from lettrine.runtime.settings import Settings, SettingsError, unusable_folder

CONNECTIONS = 4
PATIENCE_SECONDS = 3
NEWER_DATABASE = "The database is from a newer Lettrine. Upgrade this one."

Row = Mapping[str, Any]
Rows = Sequence[Row]

_MIGRATIONS = Path(__file__).with_name("migrations")


def engine_for(settings: Settings) -> sa.Engine:
    """Nothing is connected to yet."""
    try:
        url = sa.make_url(settings.database_url or sa.URL.create("sqlite", database=_default_file(settings)))
    except (sa.exc.ArgumentError, ValueError):
        raise SettingsError("LETTRINE_DATABASE_URL is not a URL.") from None
    # Parameters hold password hashes and logs, so errors must not show them.
    options: dict[str, Any] = {"pool_size": CONNECTIONS, "hide_parameters": True}
    if url.get_backend_name() != "sqlite":
        patience = {"connect_timeout": PATIENCE_SECONDS, "tcp_user_timeout": 3000 * PATIENCE_SECONDS}
        url = url.set(drivername="postgresql+psycopg")
        return sa.create_engine(url, connect_args=patience, pool_pre_ping=True, **options)
    if url.database in (None, "", ":memory:"):
        raise SettingsError("LETTRINE_DATABASE_URL names no file, so games would be lost.")
    engine = sa.create_engine(url, connect_args={"timeout": PATIENCE_SECONDS}, **options)
    sa.event.listen(engine, "connect", _set_up_sqlite)
    sa.event.listen(engine, "begin", _begin_sqlite)
    return engine


def writing(engine: sa.Engine) -> sa.Engine:
    """Return `engine` for transactions that will write."""
    return engine.execution_options(writes=True)


def migrate(engine: sa.Engine) -> None:
    """Apply the missing migrations in one transaction, while other replicas wait."""
    with writing(engine).begin() as connection:
        upgrade(connection, "head")


def upgrade(connection: sa.Connection, version: str) -> None:
    from alembic import command, config, util

    setup = config.Config()
    setup.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    setup.attributes["connection"] = connection
    lock(connection, "migrations")
    try:
        command.upgrade(setup, version)
    except util.CommandError:
        raise SettingsError(NEWER_DATABASE) from None


def is_known_revision(revision: str) -> bool:
    from alembic.script import ScriptDirectory

    return revision in {each.revision for each in ScriptDirectory(_MIGRATIONS).walk_revisions()}


def lock(connection: sa.Connection, name: str) -> None:
    """Hold `name` until the end of a transaction that writes. In SQLite, it holds everything already."""
    if connection.dialect.name == "postgresql":
        key = sa.literal(zlib.crc32(name.encode()), sa.BigInteger)
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(key)))


def insert(connection: sa.Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """Return an INSERT that has ON CONFLICT, which both databases spell alike."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def prepared(build: Callable[[sa.Connection], sa.Executable]) -> Callable[[sa.Connection, Rows], None]:
    """Return what runs a statement once for each row. It is built once, since that costs more than a run."""
    statements: dict[str, sa.Executable] = {}

    def run(connection: sa.Connection, rows: Rows) -> None:
        if rows:
            if (dialect := connection.dialect.name) not in statements:
                statements[dialect] = build(connection)
            connection.execute(statements[dialect], rows)

    return run


def inserting(table: sa.Table) -> Callable[[sa.Connection, Rows], None]:
    return prepared(lambda _: sa.insert(table))


def upserting(table: sa.Table, summed: Collection[str] = ()) -> Callable[[sa.Connection, Rows], None]:
    """A row that exists is replaced or else, if some columns are `summed`, only added to."""

    def build(connection: sa.Connection) -> sa.Executable:
        row = insert(connection, table)
        replaced = {column.name: row.excluded[column.name] for column in table.c if not column.primary_key}
        added = {name: table.c[name] + row.excluded[name] for name in summed}
        return row.on_conflict_do_update(index_elements=table.primary_key, set_=added or replaced)

    return prepared(build)


def _default_file(settings: Settings) -> str:
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable_folder(settings.data_dir, error) from None
    return str(settings.data_dir / "records.sqlite")


def _set_up_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None
    # FULL, because Redis lets a game go as soon as its row is committed.
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: sa.Connection) -> None:
    # A writer takes its lock first: one that starts as a reader fails at once instead of waiting.
    connection.exec_driver_sql(
        "BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN"
    )
