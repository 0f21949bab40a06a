"""Auditing each game and each room as it ends."""

import zlib
from collections.abc import Callable, Container
from functools import partial

import structlog
from cachetools import LRUCache

from lettrine.audit.log import audit_log
from lettrine.audit.report import Report
from lettrine.audit.room import audit_room_log
from lettrine.errors import Unavailable
from lettrine.formats.log import read_line
from lettrine.formats.room_log import read_room_line
from lettrine.messages.archive import SaveAudit
from lettrine.messages.game import ShowLog
from lettrine.messages.rooms import ShowRoomLog
from lettrine.streams.batches import Batches
from lettrine.streams.bus import Bus
from lettrine.streams.work import WorkItem
from lettrine.workers.jobs import Job, Jobs
from lettrine.workers.pools import Pools, Slots
from lettrine.workers.thinking import Thinker

log = structlog.get_logger(__name__)

Lexicons = Callable[[str], Container[str] | None]

LOGS_IN_A_TASK = 32
LONG_LOG = 64_000
"""In characters. A longer one gets a task of its own."""
TASKS_AT_ONCE = 2
"""For each replica of the pool: of batches, as many of games alone, and as many of rooms."""
GAMES_AT_ONCE = 4 * LOGS_IN_A_TASK
"""Enough to fill the next tasks while some are out."""

AUDIT = Job("audit", list[bytes], list[Report], seconds=10)
"""It gives a report for each log. They come compressed: Celery's layers of JSON cost more than zlib."""
AUDIT_ROOM = Job("audit-room", list[str], Report, seconds=20)


def audit(lexicons: Lexicons, logs: list[bytes]) -> list[Report]:
    return [audit_log(list(map(read_line, zlib.decompress(each).split(b"\n"))), lexicons) for each in logs]


def audit_room_lines(lexicons: Lexicons, thinker: Thinker, texts: list[str]) -> Report:
    lines = [read_room_line(text.encode()) for text in texts]
    return audit_room_log(lines, lexicons, thinker.best_duplicate_moves)


class GameAuditor:
    """All the games that are ready go in one task, but for those that could hold the others up."""

    def __init__(self, bus: Bus, jobs: Jobs, pools: Pools, most_replicas: int) -> None:
        self._bus = bus
        self._jobs = jobs
        self._together = Batches[bytes, Report](
            partial(jobs.run, AUDIT),
            most=LOGS_IN_A_TASK,
            at_once=most_replicas * TASKS_AT_ONCE,
            slot=pools.slots(AUDIT.pool, TASKS_AT_ONCE).taken,
        )
        self._alone = pools.slots(AUDIT.pool, TASKS_AT_ONCE)
        self._unanswered: LRUCache[str, None] = LRUCache(GAMES_AT_ONCE)

    async def audit(self, item: WorkItem) -> None:
        """The item brings the log, unless that is long or the workers are far behind."""
        game, compressed, is_long = item.subject, item.payload, False
        # A release queued its logs as plain text, and those are fetched again.
        if not compressed or compressed.startswith(b"{"):
            text = "\n".join(await self._bus.ask(ShowLog(game)))
            compressed, is_long = zlib.compress(text.encode(), 1), len(text) > LONG_LOG
        if is_long or game in self._unanswered:
            async with self._alone.taken():
                (report,) = await self._jobs.run(AUDIT, [compressed])
        else:
            try:
                report = await self._together.add(compressed)
            except Unavailable:
                self._unanswered[game] = None
                raise
        await _save(self._bus, game, report)


async def audit_room(bus: Bus, jobs: Jobs, slots: Slots, item: WorkItem) -> None:
    async with slots.taken():
        report = await jobs.run(AUDIT_ROOM, await bus.ask(ShowRoomLog(item.subject)))
    await _save(bus, item.subject, report)


async def _save(bus: Bus, game: str, report: Report) -> None:
    await bus.ask(SaveAudit(game, report))
    bus.counters.count("games_audited")
    if report.verdict == "failed":
        bus.counters.count("audits_failed")
        log.error("a game does not verify", game=game)
