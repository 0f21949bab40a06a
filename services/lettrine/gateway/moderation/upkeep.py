"""How the server is: its health, its dead letters and its last backup."""

import asyncio
from collections.abc import Awaitable
from importlib.metadata import version
from typing import Annotated, TypeVar

from litestar import delete, get, post
from litestar.params import PathParameter
from msgspec import Struct

from lettrine.errors import Refused, Unavailable
from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.moderation.acts import record_act
from lettrine.gateway.monitoring.backups import read_backup
from lettrine.gateway.monitoring.metrics import count_dead_letters, lags_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import After, Limit, page_of
from lettrine.gateway.transport.problems import problems
from lettrine.messages.backups import BackupOutcome
from lettrine.messages.reports import CountOpenReports
from lettrine.streams import keys
from lettrine.streams.dead_letters import DeadLetter, read_letters, resend
from lettrine.streams.entries import StreamEntry

T = TypeVar("T")

BRIEF_SECONDS = 2
MAX_CAUSE = 500

LetterId = Annotated[str, PathParameter(max_length=50)]


class ServerHealth(Struct, frozen=True):
    """`playable` is what `/health` says. `waiting` is what each service or queue has yet to do, if anything.

    `open_reports` is null while the `database` does not answer. The counts run since the bus last started.
    """

    version: str
    playable: bool
    database: bool
    waiting: dict[str, int]
    games_audited: int
    audits_failed: int
    requests_unavailable: int
    dead_letters: int
    open_reports: int | None
    last_backup: BackupOutcome | None
    last_good_backup: BackupOutcome | None


class ListedLetter(Struct, frozen=True):
    """Its contents are not shown, since they can hold a rack."""

    id: str
    at: int
    stream: str
    cause: str


class DeadLetters(Struct, frozen=True):
    letters: list[ListedLetter]
    next: int | None


@get("/operator/health", guards=[guards.operator], responses=problems())
async def show_server_health(request: Call[str]) -> ServerHealth:
    """Say how the server is. It answers even while the database or a service is down."""
    gateway, store = gateway_of(request), gateway_of(request).store
    (playable, _), (database, open_reports) = await asyncio.gather(
        _tried(gateway.heartbeat.check()), _tried(gateway.bus.ask(CountOpenReports(), BRIEF_SECONDS))
    )
    totals, lags = await gateway.bus.counters.totals(), await lags_of(gateway)
    return ServerHealth(
        version=version("lettrine"),
        playable=playable,
        database=database,
        waiting={group: count for group, count in lags.items() if count},
        games_audited=int(totals.get("games_audited", 0)),
        audits_failed=int(totals.get("audits_failed", 0)),
        requests_unavailable=int(totals.get("requests_unavailable", 0)),
        dead_letters=await count_dead_letters(gateway),
        open_reports=open_reports,
        last_backup=await read_backup(store, keys.LAST_BACKUP),
        last_good_backup=await read_backup(store, keys.LAST_GOOD_BACKUP),
    )


@get("/operator/dead-letters", guards=[guards.operator], responses=problems())
async def list_dead_letters(request: Call[str], after: After = 0, limit: Limit = 50) -> DeadLetters:
    """List the messages that could not be handled, the latest first."""
    letters = sorted(await read_letters(gateway_of(request).store), key=lambda each: -each[0].at)
    page, following = page_of(letters[after:], after, limit)
    return DeadLetters(
        [ListedLetter(entry.id.decode(), entry.at, it.stream, it.cause[:MAX_CAUSE]) for entry, it in page],
        following,
    )


@post(
    "/operator/dead-letters/{id:str}/retry",
    status_code=204,
    guards=[guards.operator],
    responses=problems(404),
)
async def retry_dead_letter(request: Call[str], id: LetterId) -> None:
    """Send one again. If it fails again, it comes back under a new id."""
    gateway, (entry, letter) = gateway_of(request), await _letter(request, id)
    await record_act(request, "retry_dead_letter", id, letter.stream)
    await resend(gateway.bus.client if letter.is_request else gateway.store, letter)
    await gateway.store.call("XDEL", entry.stream, entry.id)


@delete("/operator/dead-letters/{id:str}", guards=[guards.operator], responses=problems(404))
async def drop_dead_letter(request: Call[str], id: LetterId) -> None:
    """Forget one."""
    entry, letter = await _letter(request, id)
    await record_act(request, "drop_dead_letter", id, letter.stream)
    await gateway_of(request).store.call("XDEL", entry.stream, entry.id)


async def _letter(call: Call[str], id: str) -> tuple[StreamEntry, DeadLetter]:
    for entry, letter in await read_letters(gateway_of(call).store):
        if entry.id.decode() == id:
            return entry, letter
    raise Refused("not_found", "There is no such dead letter.")


async def _tried(answer: Awaitable[T]) -> tuple[bool, T | None]:
    try:
        return True, await answer
    except Unavailable:
        return False, None


ROUTES = (show_server_health, list_dead_letters, retry_dead_letter, drop_dead_letter)
