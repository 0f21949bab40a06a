"""The queries of the archive. Each can be repeated."""

import zlib
from collections.abc import Mapping, Sequence
from typing import cast

import msgspec
import sqlalchemy as sa

from lettrine.audit.report import Report
from lettrine.formats.log import Line
from lettrine.messages.accounts import Identity
from lettrine.messages.archive import Audit
from lettrine.messages.ids import no_such_game
from lettrine.records import accounts, history, rating
from lettrine.records.engine import insert
from lettrine.records.schema import audits, games
from lettrine.rules.events import GameCreated


def save_game(connection: sa.Connection, lines: Sequence[Line], identities: Mapping[str, Identity]) -> None:
    """Only the transaction that stores the log counts and rates the game, so that is done exactly once."""
    game, created = history.summary_of(lines), cast(GameCreated, lines[0].event)
    log = zlib.compress(b"\n".join(line.text for line in lines))
    row = insert(connection, games).values(id=game.id, ended_at=game.ended_at, log=log)
    # Counted, since SQLite has no RETURNING before 3.35.
    if connection.execute(row.on_conflict_do_nothing().execution_options(preserve_rowcount=True)).rowcount:
        accounts.note_players(connection, identities)
        history.add_game(connection, game, lines)
        rating.rate_game(connection, created, [line.event for line in lines], game)


def fetch_log(connection: sa.Connection, game: str) -> list[str]:
    log = connection.scalar(sa.select(games.c.log).where(games.c.id == game))
    if log is None:
        raise no_such_game()
    return zlib.decompress(log).decode().split("\n")


def save_audit(connection: sa.Connection, game: str, report: Report) -> None:
    values = {"verdict": report.verdict, "report": msgspec.json.encode(report).decode()}
    row = insert(connection, audits).values(game=game, **values)
    connection.execute(row.on_conflict_do_update(index_elements=[audits.c.game], set_=values))


def fetch_audit(connection: sa.Connection, game: str) -> Audit:
    report = connection.scalar(sa.select(audits.c.report).where(audits.c.game == game))
    return Audit(None if report is None else msgspec.json.decode(report, type=Report))
