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
from lettrine.messages.ids import no_such_game, no_such_room, no_such_tournament
from lettrine.messages.tournaments import TournamentRecord
from lettrine.records import accounts, history, listings, rating, room_history, statistics
from lettrine.records.engine import insert
from lettrine.records.schema import audits, games, rooms, tournaments
from lettrine.room_model.history import RoomHistory
from lettrine.room_model.listing import room_listing, room_results
from lettrine.rules.events import GameCreated


def save_game(connection: sa.Connection, lines: Sequence[Line], identities: Mapping[str, Identity]) -> None:
    """Only the transaction that stores the log counts and rates the game, so that is done exactly once."""
    game, created = history.summary_of(lines), cast(GameCreated, lines[0].event)
    if _save_log(connection, games, game.id, game.ended_at, [line.text for line in lines]):
        accounts.note_players(connection, identities)
        history.add_game(connection, game, lines)
        statistics.count_game(connection, lines)
        rating.rate_game(connection, created, [line.event for line in lines], game)


def save_room(
    connection: sa.Connection, texts: Sequence[str], ended: RoomHistory, identities: Mapping[str, Identity]
) -> None:
    if _save_log(connection, rooms, ended.stream, ended.at, [text.encode() for text in texts]):
        accounts.note_players(connection, identities)
        room_history.add_room(connection, ended)
        if ended.room.setup.club:
            listings.save_event(connection, room_listing(ended), ended.version, room_results(ended.room))


def save_tournament(
    connection: sa.Connection, record: TournamentRecord, identities: Mapping[str, Identity]
) -> None:
    accounts.note_players(connection, identities)
    listings.save_event(connection, record.event, record.version, record.results)
    if record.log:
        _save_log(
            connection, tournaments, record.event.id, record.event.at, [text.encode() for text in record.log]
        )


def fetch_log(connection: sa.Connection, game: str) -> list[str]:
    if not (texts := _fetch_log(connection, games, game)):
        raise no_such_game()
    return texts


def fetch_room_log(connection: sa.Connection, room: str) -> list[str]:
    if not (texts := _fetch_log(connection, rooms, room)):
        raise no_such_room()
    return texts


def fetch_tournament_log(connection: sa.Connection, tournament: str) -> list[str]:
    if not (texts := _fetch_log(connection, tournaments, tournament)):
        raise no_such_tournament()
    return texts


def save_audit(connection: sa.Connection, game: str, report: Report) -> None:
    values = {"verdict": report.verdict, "report": msgspec.json.encode(report).decode()}
    row = insert(connection, audits).values(game=game, **values)
    connection.execute(row.on_conflict_do_update(index_elements=[audits.c.game], set_=values))


def fetch_audit(connection: sa.Connection, game: str) -> Audit:
    report = connection.scalar(sa.select(audits.c.report).where(audits.c.game == game))
    return Audit(None if report is None else msgspec.json.decode(report, type=Report))


def _save_log(connection: sa.Connection, table: sa.Table, id: str, ended_at: int, texts: list[bytes]) -> bool:
    """Tell whether the log was new."""
    row = insert(connection, table).values(id=id, ended_at=ended_at, log=zlib.compress(b"\n".join(texts)))
    # Counted, since SQLite has no RETURNING before 3.35.
    return (
        connection.execute(row.on_conflict_do_nothing().execution_options(preserve_rowcount=True)).rowcount
        > 0
    )


def _fetch_log(connection: sa.Connection, table: sa.Table, id: str) -> list[str]:
    log = connection.scalar(sa.select(table.c.log).where(table.c.id == id))
    return [] if log is None else zlib.decompress(log).decode().split("\n")
