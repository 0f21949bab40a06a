"""Auditing each game and each room as it ends."""

from collections.abc import Callable, Container

import structlog

from lettrine.audit.log import audit_log
from lettrine.audit.report import Report
from lettrine.audit.room import audit_room_log
from lettrine.formats.log import read_line
from lettrine.formats.room_log import read_room_line
from lettrine.messages.archive import SaveAudit
from lettrine.messages.game import ShowLog
from lettrine.messages.rooms import ShowRoomLog
from lettrine.streams.bus import Bus
from lettrine.streams.work import WorkItem
from lettrine.workers.jobs import Job, Jobs
from lettrine.workers.thinking import Thinker

log = structlog.get_logger(__name__)

Lexicons = Callable[[str], Container[str] | None]

AUDIT = Job("audit", list[str], Report, seconds=10)
AUDIT_ROOM = Job("audit-room", list[str], Report, seconds=20)


def audit(lexicons: Lexicons, texts: list[str]) -> Report:
    return audit_log([read_line(text.encode()) for text in texts], lexicons)


def audit_room_lines(lexicons: Lexicons, thinker: Thinker, texts: list[str]) -> Report:
    lines = [read_room_line(text.encode()) for text in texts]
    return audit_room_log(lines, lexicons, thinker.best_duplicate_moves)


async def audit_game(bus: Bus, jobs: Jobs, item: WorkItem) -> None:
    """The item usually brings the log, which the archive has just fetched."""
    game = item.subject
    texts = item.payload.decode().split("\n") if item.payload else await bus.ask(ShowLog(game))
    await _save(bus, game, await jobs.run(AUDIT, texts))


async def audit_room(bus: Bus, jobs: Jobs, item: WorkItem) -> None:
    await _save(bus, item.subject, await jobs.run(AUDIT_ROOM, await bus.ask(ShowRoomLog(item.subject))))


async def _save(bus: Bus, game: str, report: Report) -> None:
    await bus.ask(SaveAudit(game, report))
    bus.counters.count("games_audited")
    if report.verdict == "failed":
        bus.counters.count("audits_failed")
        log.error("a game does not verify", game=game)
