"""The queries of the archive. Each can be repeated."""

import zlib
from collections.abc import Mapping, Sequence

import msgspec
import sqlalchemy as sa

from lettrine.audit.report import Report
from lettrine.formats.log import Line
from lettrine.messages.ids import no_such_game
from lettrine.records.engine import insert
from lettrine.records.tables import audits, games, players


def save_game(connection: sa.Connection, game: str, lines: Sequence[Line], names: Mapping[str, str]) -> None:
    for player, name in sorted(names.items()):
        connection.execute(insert(connection, players).values(id=player, name=name).on_conflict_do_nothing())
    log = zlib.compress(b"\n".join(line.text for line in lines))
    row = insert(connection, games).values(id=game, ended_at=lines[-1].link.at, log=log)
    connection.execute(row.on_conflict_do_nothing())


def fetch_log(connection: sa.Connection, game: str) -> list[str]:
    log = connection.scalar(sa.select(games.c.log).where(games.c.id == game))
    if log is None:
        raise no_such_game()
    return zlib.decompress(log).decode().split("\n")


def find_names(connection: sa.Connection, ids: Sequence[str]) -> dict[str, str]:
    rows = connection.execute(sa.select(players.c.id, players.c.name).where(players.c.id.in_(ids)))
    return {row.id: row.name for row in rows}


def save_audit(connection: sa.Connection, game: str, report: Report) -> None:
    values = {"verdict": report.verdict, "report": msgspec.json.encode(report).decode()}
    row = insert(connection, audits).values(game=game, **values)
    connection.execute(row.on_conflict_do_update(index_elements=[audits.c.game], set_=values))


def fetch_audit(connection: sa.Connection, game: str) -> Report | None:
    report = connection.scalar(sa.select(audits.c.report).where(audits.c.game == game))
    return None if report is None else msgspec.json.decode(report, type=Report)
