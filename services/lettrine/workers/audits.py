"""Auditing each game as it ends."""

from collections.abc import Callable, Container

import structlog

from lettrine.audit.log import audit_log
from lettrine.audit.report import Report
from lettrine.formats.log import read_line
from lettrine.messages.archive import SaveAudit
from lettrine.messages.game import ShowLog
from lettrine.streams.bus import Bus
from lettrine.streams.work import WorkItem
from lettrine.workers.jobs import Job, Jobs

log = structlog.get_logger(__name__)

AUDIT = Job("audit", list[str], Report, seconds=10)


def audit(lexicons: Callable[[str], Container[str] | None], texts: list[str]) -> Report:
    return audit_log([read_line(text.encode()) for text in texts], lexicons)


async def audit_game(bus: Bus, jobs: Jobs, item: WorkItem) -> None:
    """The item usually brings the log, which the archive has just fetched."""
    game = item.subject
    texts = item.payload.decode().split("\n") if item.payload else await bus.ask(ShowLog(game))
    report = await jobs.run(AUDIT, texts)
    await bus.ask(SaveAudit(game, report))
    bus.counters.count("games_audited")
    if report.verdict == "failed":
        bus.counters.count("audits_failed")
        log.error("a game does not verify", game=game)
