"""The database, as rows that SQLite and PostgreSQL can both take back."""

import base64
import zipfile
from itertools import islice
from typing import Any

import msgspec
import sqlalchemy as sa

from lettrine.cli.options import fail
from lettrine.records.engine import upgrade
from lettrine.records.schema import (
    audits,
    daily_puzzles,
    games,
    lexicon_names,
    metadata,
    operator_acts,
    players,
    puzzles,
    rooms,
    server,
    tournaments,
    word_list_holders,
    word_list_parts,
    word_lists,
)
from lettrine.streams.keys import Work

ROWS_AT_ONCE = 500
LIST_PARTS_AT_ONCE = 10
AUDIT_QUEUES: dict[sa.Table, Work] = {games: "audit", rooms: "room-audit"}
"""The tables of logs, each with the queue that has them audited."""
LOGS = (*AUDIT_QUEUES, tournaments)
OF_LEXICONS = (word_lists, word_list_parts, word_list_holders, lexicon_names)
FILLED_WHEN_NEW = (server, puzzles, daily_puzzles, operator_acts, *OF_LEXICONS)
"""A start fills these, or a visit to the front page, or an operator's command."""


def save(engine: sa.Engine, bundle: zipfile.ZipFile) -> tuple[str, int]:
    """Save every table as of one moment. Return the schema's version and the number of games."""
    snapshot = {"isolation_level": "REPEATABLE READ"} if engine.dialect.name == "postgresql" else {}
    with engine.execution_options(writes=False, **snapshot).begin() as connection:
        for table in _tables_in(connection).sorted_tables:
            with bundle.open(f"tables/{table.name}.jsonl", "w", force_zip64=True) as file:
                for row in connection.execute(sa.select(table).execution_options(yield_per=_at_once(table))):
                    file.write(
                        msgspec.json.encode({str(name): value for name, value in row._mapping.items()})
                        + b"\n"
                    )
        return connection.scalar(sa.text("SELECT version_num FROM alembic_version")), _count_games(connection)


def load(engine: sa.Engine, bundle: zipfile.ZipFile, schema: str) -> int:
    """Fill an empty database in the backup's schema, then migrate it. Return the number of games."""
    with engine.begin() as connection:
        found = _tables_in(connection)
        always_filled = ("alembic_version", *[table.name for table in FILLED_WHEN_NEW])
        if any(_count(connection, table) for table in found.sorted_tables if table.name not in always_filled):
            fail("This server's database is not empty. Restore to an empty one.")
        found.drop_all(connection)
        upgrade(connection, schema)
        for table in _tables_in(connection).sorted_tables:
            if table.name != "alembic_version":
                with bundle.open(f"tables/{table.name}.jsonl") as file:
                    while rows := [_row(table, line) for line in islice(file, _at_once(table))]:
                        connection.execute(table.insert(), rows)
        upgrade(connection, "head")
        return _count_games(connection)


def has_game(engine: sa.Engine, game: str) -> bool:
    with engine.execution_options(writes=False).connect() as connection:
        return any(connection.scalar(sa.select(logs.c.id).where(logs.c.id == game)) for logs in LOGS)


def is_account(engine: sa.Engine, player: str) -> bool:
    with engine.execution_options(writes=False).connect() as connection:
        kind = connection.scalar(sa.select(players.c.kind).where(players.c.id == player))
    return kind not in (None, "guest")


def unaudited(engine: sa.Engine) -> list[tuple[Work, str]]:
    with engine.execution_options(writes=False).connect() as connection:
        return [
            (queue, game)
            for logs, queue in AUDIT_QUEUES.items()
            for game in connection.scalars(
                sa.select(logs.c.id).where(~sa.exists().where(audits.c.game == logs.c.id))
            )
        ]


def _at_once(table: sa.Table) -> int:
    return LIST_PARTS_AT_ONCE if table.name == word_list_parts.name else ROWS_AT_ONCE


def _tables_in(connection: sa.Connection) -> sa.MetaData:
    """Return our tables as they are. Others may share the database."""
    found = sa.MetaData()
    found.reflect(connection, only=lambda name, _: name in metadata.tables or name == "alembic_version")
    return found


def _count_games(connection: sa.Connection) -> int:
    """Rooms and tournaments count too. A database that has not been migrated may have no table of them."""
    present = sa.inspect(connection).get_table_names()
    return sum(_count(connection, logs) for logs in LOGS if logs.name in present)


def _count(connection: sa.Connection, table: sa.Table) -> int:
    return connection.scalar(sa.select(sa.func.count()).select_from(table)) or 0


def _row(table: sa.Table, line: bytes) -> dict[str, Any]:
    row: dict[str, Any] = msgspec.json.decode(line)
    binary = [column.name for column in table.columns if column.type.python_type is bytes]
    return row | {name: base64.b64decode(row[name]) for name in binary if row[name] is not None}
