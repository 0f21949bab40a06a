"""The queries of the archive. Each can be repeated."""

import zlib
from collections.abc import Mapping, Sequence

import msgspec
import sqlalchemy as sa

from lettrine.audit.report import Report
from lettrine.messages.accounts import Identity
from lettrine.messages.archive import Audit
from lettrine.messages.ids import no_such_game, no_such_room, no_such_tournament
from lettrine.messages.tournaments import TournamentRecord
from lettrine.records import accounts, history, listings, rating, room_history, statistics
from lettrine.records.engine import insert, inserting, upserting
from lettrine.records.history import EndedGame
from lettrine.records.schema import audits, games, rooms, tournaments
from lettrine.room_model.history import RoomHistory
from lettrine.room_model.listing import room_listing, room_results

_STORED_GAMES = sa.select(games.c.id, games.c.log).where(games.c.id.in_(sa.bindparam("ids", expanding=True)))
_add_games, _save_audits = inserting(games), upserting(audits)


def save_games(
    connection: sa.Connection, ended: Sequence[EndedGame], identities: Mapping[str, Identity]
) -> None:
    """Only the transaction that stores a log counts and rates its game, so that is done exactly once.

    Raise ValueError if the archive holds another log for one of the games.
    """
    # With these locks, a replica that has taken over one of the games waits here, and then finds it stored.
    accounts.note_players(connection, identities)
    new = {game.summary.id: game for game in ended}
    for id, log in connection.execute(_STORED_GAMES, {"ids": list(new)}):
        if zlib.decompress(log) != new.pop(id).log:
            raise ValueError(f"the archive holds another log for game {id}")
    in_order = sorted(new.values(), key=lambda game: game.summary.ended_at)
    rows = [
        {"id": game.summary.id, "ended_at": game.summary.ended_at, "log": game.compressed}
        for game in in_order
    ]
    _add_games(connection, rows)
    history.add_games(connection, in_order)
    statistics.count_games(connection, in_order)
    rating.rate_games(connection, in_order)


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


def save_audits(connection: sa.Connection, reports: Mapping[str, Report]) -> None:
    rows = [
        {"game": game, "verdict": report.verdict, "report": msgspec.json.encode(report).decode()}
        for game, report in sorted(reports.items())
    ]
    _save_audits(connection, rows)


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
