"""Auditing each game as it ends."""

from collections.abc import Callable, Container
from types import NoneType

import structlog

from lettrine.audit.log import audit_log
from lettrine.audit.report import Report
from lettrine.formats.log import read_line
from lettrine.messages.records import SaveAudit
from lettrine.messages.requests import ShowLog
from lettrine.streams.bus import Bus
from lettrine.workers.jobs import Job, Jobs

log = structlog.get_logger(__name__)

AUDIT = Job("audit", list[str], Report, seconds=10)


def audit(lexicons: Callable[[str], Container[str] | None], texts: list[str]) -> Report:
    return audit_log([read_line(text.encode()) for text in texts], lexicons)


async def audit_game(bus: Bus, jobs: Jobs, game: str) -> None:
    report = await jobs.run(AUDIT, await bus.ask("game", ShowLog(game), list[str]))
    await bus.ask("records", SaveAudit(game, report), NoneType)
    bus.tally.count("games_audited")
    if report.verdict == "failed":
        bus.tally.count("audits_failed")
        log.error("a game does not verify", game=game)
