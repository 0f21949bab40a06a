"""Sending one socket its game's events: in order, with no gap and no repeat."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import msgspec

from lettrine.gateway.context import Gateway
from lettrine.gateway.live.hub import Inbox
from lettrine.messages.feed import Notice
from lettrine.messages.requests import Backlog, ListEvents
from lettrine.messages.views import SeenJoined
from lettrine.streams.connection import Unavailable
from lettrine.streams.envelopes import encode

RETRY_SECONDS = 0.5


class Diverged(Exception):
    """The event that the socket stands on is not in the game's log."""


@dataclass(slots=True)
class Relay:
    """`version` and `hash` are those of the last event that the socket has."""

    gateway: Gateway
    send: Callable[[bytes], Awaitable[None]]
    inbox: Inbox
    game: str
    viewer: str | None
    version: int
    hash: str | None
    nudges: bool

    async def catch_up(self) -> None:
        """Send what the game service has after `version`."""
        backlog = await self.gateway.bus.ask(
            "game", ListEvents(self.game, self.viewer, self.version), Backlog
        )
        if self.version and (backlog.base is None or self.hash not in (None, backlog.base)):
            raise Diverged
        self.hash = backlog.base
        for event in await self.gateway.identities.named_events(backlog.events):
            await self.send(encode(event))
            self.version, self.hash = event.version, event.hash

    async def run(self) -> None:
        inbox = self.inbox
        while True:
            try:
                if inbox.behind:
                    inbox.behind = False
                    await self.catch_up()
                elif inbox.notices:
                    await self._pass_on(inbox.notices.pop(0))
                elif inbox.nudged and self.nudges:
                    inbox.nudged = False
                    await self.send(b'{"type":"nudge"}')
                else:
                    await inbox.next_change()
            except Unavailable:
                inbox.fall_behind()
                # At random, so that the sockets of a whole server do not all come back at once.
                await asyncio.sleep(random.uniform(0.2, 1) * RETRY_SECONDS)

    async def _pass_on(self, notice: Notice) -> None:
        if notice.prev == self.hash:
            text = bytes(notice.own.get(self.viewer or "", notice.public))
            if notice.unnamed:
                (joined,) = await self.gateway.identities.named_events(
                    [msgspec.json.decode(text, type=SeenJoined)]
                )
                text = encode(joined)
            await self.send(text)
            self.version, self.hash = notice.version, notice.hash
        elif notice.version >= self.version and notice.hash != self.hash:
            self.inbox.fall_behind()
