"""Pushing a tournament's overview to its sockets, at a pace that neither results nor a crowd can raise."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from lettrine.errors import Refused
from lettrine.eventstore.hub import Hub
from lettrine.eventstore.inbox import Inbox
from lettrine.eventstore.relay import empty_inbox
from lettrine.gateway.accounts.identities import Identities
from lettrine.gateway.tournaments.naming import named_overview
from lettrine.messages.tournaments import ShowOverview
from lettrine.streams.bus import Bus
from lettrine.streams.envelopes import encode

SHORTEST_PAUSE_SECONDS = 0.25
BYTES_A_SECOND = 4_000_000
"""For all of one tournament's sockets on one gateway."""
FRESH_SECONDS = 1
"""A newcomer is not given an older overview, since a name in it may have been hidden or changed."""


@dataclass(slots=True)
class _Audience:
    inboxes: set[Inbox] = field(default_factory=set)
    frame: bytes | None = None
    made_at: float = 0
    task: asyncio.Task[None] | None = None
    changes: Inbox | None = None
    newcomers: set[Inbox] = field(default_factory=set)


class Overviews:
    """A gateway asks once for a tournament, however many of its sockets follow it."""

    def __init__(self, bus: Bus, hub: Hub, identities: Identities) -> None:
        self._bus = bus
        self._hub = hub
        self._identities = identities
        self._audiences: dict[str, _Audience] = {}

    @contextmanager
    def watch(self, tournament: str) -> Iterator[Inbox]:
        """Yield an inbox that holds the latest overview, whenever its socket has not sent that one."""
        audience, inbox = self._audiences.setdefault(tournament, _Audience()), Inbox()
        audience.task = audience.task or asyncio.create_task(self._follow(tournament, audience))
        audience.inboxes.add(inbox)
        if audience.frame and time.monotonic() - audience.made_at < FRESH_SECONDS:
            inbox.put(audience.frame)
        else:
            audience.newcomers.add(inbox)
            if audience.frame and audience.changes:
                audience.changes.fall_behind()
        try:
            yield inbox
        finally:
            audience.inboxes.remove(inbox)
            audience.newcomers.discard(inbox)
            if not audience.inboxes:
                audience.task.cancel()
                del self._audiences[tournament]

    async def _follow(self, tournament: str, audience: _Audience) -> None:
        async def tell(_change: object = None) -> None:
            changes.queued.clear()
            overview = await self._bus.ask(ShowOverview(tournament))
            frame = encode(await named_overview(self._identities, overview))
            told = audience.newcomers if frame == audience.frame else audience.inboxes
            audience.frame, audience.made_at, audience.newcomers = frame, time.monotonic(), set()
            for inbox in told:
                inbox.queued.clear()
                inbox.put(frame)
            await asyncio.sleep(max(SHORTEST_PAUSE_SECONDS, len(frame) * len(told) / BYTES_A_SECOND))

        with self._hub.watch_stream(tournament) as changes, suppress(Refused):
            audience.changes = changes
            await empty_inbox(changes, tell, tell)
