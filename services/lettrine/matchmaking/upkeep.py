"""The work that time brings: looking again for opponents, and letting tickets go."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from lettrine.errors import Unavailable
from lettrine.matchmaking.matches import Matches
from lettrine.matchmaking.ticket_store import TicketStore
from lettrine.matchmaking.tickets import Matched, Ticket
from lettrine.streams import keys

REST_SECONDS = 0.5
BATCH = 128
RETRY_MS = 4000


async def repeat(step: Callable[[], Awaitable[bool]], woken: asyncio.Event) -> None:
    """Take `step` for ever. Unless it says that there is more to do, rest first, or until `woken`."""
    while True:
        woken.clear()
        with suppress(Unavailable):
            if await step():
                continue
        with suppress(TimeoutError):
            await asyncio.wait_for(woken.wait(), REST_SECONDS)


async def expire_due(store: TicketStore, matches: Matches, now: int) -> bool:
    """Deal with the tickets whose time is up. Tell whether more may be due."""

    async def expire(ticket: Ticket) -> None:
        with suppress(Unavailable):
            await (matches.expire(ticket) if isinstance(ticket, Matched) else store.change((ticket, None)))

    due = await store.due(keys.EXPIRIES, now, now + RETRY_MS, BATCH)
    await asyncio.gather(*map(expire, due))
    return len(due) == BATCH
