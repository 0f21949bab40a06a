"""The queries of players' reports. Each can be repeated."""

from typing import Any

import sqlalchemy as sa

from lettrine.errors import Refused
from lettrine.messages import reports as asked
from lettrine.messages.ids import derived_id
from lettrine.messages.moderation import RecordAct
from lettrine.messages.reports import PlayerReport, ReportAboutMe, ReportedLine, WholeReport
from lettrine.records import acts, private_rows
from lettrine.records.schema import reported_lines, reports
from lettrine.rules.clock import DAY_MS

MOST_OPEN_EACH = 20
MOST_OPEN = 10_000
KEPT_MS = 180 * DAY_MS
"""After a report is closed."""

_report, _line = reports.c, reported_lines.c
_OPEN = _report.closed_at.is_(None)
_WITH_COUNT = sa.select(
    reports, sa.select(sa.func.count()).where(_line.report == _report.id).scalar_subquery().label("lines")
)


def file_report(connection: sa.Connection, request: asked.FileReport, at: int) -> str:
    private_rows.lock_for_writing(connection, request.reporter)
    own = _report.reporter == request.reporter
    same = sa.select(_report.id).where(own, _report.player == request.player, _report.game == request.game)
    id: str | None = connection.scalar(same.where(_OPEN | (_report.id == request.id)).limit(1))
    if id is None:
        if count_open(connection, own) >= MOST_OPEN_EACH or count_open(connection) >= MOST_OPEN:
            raise Refused("rate_limited", "Too many reports wait to be read. Try later.", retry_after=3600)
        id = request.id
        about = {"player": request.player, "reported_as": request.name, "game": request.game}
        row = {"id": id, "at": at, "reporter": request.reporter, "reason": request.reason, **about}
        connection.execute(sa.insert(reports), row)
    else:
        connection.execute(sa.update(reports).where(_report.id == id).values(reason=request.reason))
    _attach(connection, id, request.chat)
    return id


def list_reports(connection: sa.Connection, request: asked.ListReports) -> list[PlayerReport]:
    page = _WITH_COUNT.order_by(_report.at.desc(), _report.id).offset(request.after).limit(request.limit)
    if request.status:
        page = page.where(_OPEN if request.status == "open" else ~_OPEN)
    if request.player:
        page = page.where(_report.player == request.player)
    if request.reporter:
        page = page.where(_report.reporter == request.reporter)
    return [PlayerReport(**row._asdict()) for row in connection.execute(page)]


def read_report(connection: sa.Connection, request: asked.ReadReport, at: int) -> WholeReport:
    """It shows chat, so each operator's first reading is an act."""
    row, reading = _found(connection, request.report), derived_id("read", request.report, request.by)
    acts.record(connection, RecordAct("read_report", request.by, row.player, row.id, id=reading), at)
    return WholeReport(**row._asdict(), chat=_chat_of(connection, row.id))


def close_report(connection: sa.Connection, request: asked.CloseReport, at: int) -> None:
    row = _found(connection, request.report)
    if connection.execute(
        sa.update(reports).where(_report.id == row.id, _OPEN).values(closed_at=at)
    ).rowcount:
        acts.record(
            connection, RecordAct("close_report", request.by, row.player, row.id, note=request.note), at
        )


def count_open(connection: sa.Connection, *only: sa.ColumnElement[bool]) -> int:
    return connection.execute(sa.select(sa.func.count()).where(_OPEN, *only)).scalar_one()


def export_about(connection: sa.Connection, request: asked.ExportReportsAbout) -> list[ReportAboutMe]:
    closed = sa.select(reports).where(_report.player == request.player, ~_OPEN).order_by(_report.id)
    return [
        ReportAboutMe(
            row.closed_at,
            row.reported_as,
            [line.text for line in _chat_of(connection, row.id) if line.player == request.player],
        )
        for row in connection.execute(closed.offset(request.after).limit(request.limit)).all()
    ]


def remove_old(connection: sa.Connection, now: int) -> None:
    _remove(connection, _report.closed_at < now - KEPT_MS)


def forget(connection: sa.Connection, player: str) -> None:
    """Remove the reports by and about the player, and their lines in anybody else's."""
    _remove(connection, (_report.reporter == player) | (_report.player == player))
    connection.execute(sa.delete(reported_lines).where(_line.player == player))


def _attach(connection: sa.Connection, report: str, chat: list[ReportedLine]) -> None:
    """Add to the lines that it has, since a game's chat forgets its oldest. A flood cannot push those out."""
    kept = _chat_of(connection, report)
    known = set(kept)
    new = [line for line in chat if line not in known][: asked.MOST_LINES - len(kept)]
    first = connection.scalar(sa.select(sa.func.max(_line.number)).where(_line.report == report)) or 0
    if new:
        connection.execute(
            sa.insert(reported_lines),
            [
                {"report": report, "number": number, "player": line.player, "text": line.text, "at": line.at}
                for number, line in enumerate(new, first + 1)
            ],
        )


def _chat_of(connection: sa.Connection, report: str) -> list[ReportedLine]:
    lines = sa.select(_line.player, _line.text, _line.at).where(_line.report == report).order_by(_line.number)
    return [ReportedLine(*row) for row in connection.execute(lines)]


def _found(connection: sa.Connection, report: str) -> sa.Row[*tuple[Any, ...]]:
    if (row := connection.execute(_WITH_COUNT.where(_report.id == report)).first()) is None:
        raise asked.no_such_report()
    return row


def _remove(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    connection.execute(sa.delete(reported_lines).where(_line.report.in_(sa.select(_report.id).where(which))))
    connection.execute(sa.delete(reports).where(which))
