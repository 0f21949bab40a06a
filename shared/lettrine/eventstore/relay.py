"""Sending one socket a stream's events: in order, with no gap and no repeat, from wherever it left off."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Protocol

from lettrine.errors import Conflict, Unavailable
from lettrine.eventstore.backlog import Backlog, pages
from lettrine.eventstore.feed import Notice
from lettrine.eventstore.inbox import Inbox
from lettrine.eventstore.pacing import Pacer

RETRY_SECONDS = 0.5


class Recipient(Protocol):
    """One socket, as the gateway's feature for that kind of stream knows it."""

    @property
    def viewer(self) -> str | None: ...

    async def fetch(self, after: int) -> Backlog:
        """Ask the stream's service for a page of events."""

    async def with_name(self, text: bytes) -> bytes:
        """Fill in an event that is `unnamed`."""

    async def caught_up(self) -> None:
        """Send afresh whatever is outside the log, since some of that may have been missed too."""

    def send(self, text: bytes) -> Awaitable[None]: ...


async def empty_inbox(
    inbox: Inbox,
    catch_up: Callable[[], Awaitable[None]],
    pass_on: Callable[[Notice | bytes], Awaitable[None]],
) -> None:
    """Pass on what comes, for ever. Catch up first, and again whenever something may have been missed."""
    while True:
        try:
            if inbox.behind:
                if inbox.listening:
                    await inbox.listening()
                inbox.behind = False
                await catch_up()
            elif inbox.queued:
                await pass_on(inbox.queued.pop(0))
            else:
                await inbox.next_change()
        except Unavailable:
            inbox.fall_behind()
            # At random, so that the sockets of a whole server do not all come back at once.
            await asyncio.sleep(random.uniform(0.2, 1) * RETRY_SECONDS)


@dataclass(slots=True)
class Relay:
    """`version` and `hash` are those of the last event that the socket has."""

    recipient: Recipient
    inbox: Inbox
    pacer: Pacer
    version: int
    hash: str | None

    def run(self) -> Coroutine[Any, Any, None]:
        """Raise Conflict if the event that the socket stands on is not in the log."""
        return empty_inbox(self.inbox, self._catch_up, self._pass_on)

    async def _catch_up(self) -> None:
        recipient = self.recipient
        async for page in pages(recipient.fetch, self.version, self.pacer):
            if self.version and (page.base is None or self.hash not in (None, page.base)):
                raise Conflict
            self.hash = page.base
            for event in page.events:
                text = bytes(event.text)
                await recipient.send(await recipient.with_name(text) if event.unnamed else text)
                self.version, self.hash = event.version, event.hash
        await recipient.caught_up()

    async def _pass_on(self, item: Notice | bytes) -> None:
        recipient = self.recipient
        if isinstance(item, bytes):
            await recipient.send(item)
        elif item.prev == self.hash:
            text = item.text_for(recipient.viewer)
            await recipient.send(await recipient.with_name(text) if item.unnamed else text)
            self.version, self.hash = item.version, item.hash
        elif item.version >= self.version and item.hash != self.hash:
            self.inbox.fall_behind()
