"""Telling sockets how many have joined a room and answered, at a pace that no crowd can raise."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Literal

from lettrine.errors import Refused, Unavailable
from lettrine.eventstore.inbox import Inbox
from lettrine.messages.rooms import CountRoom
from lettrine.streams.bus import Bus
from lettrine.streams.envelopes import encode

EVERY_SECONDS = 1

Wanted = Literal["waiting", "always"]


@dataclass(slots=True, eq=False)
class Watcher:
    """`told` is the last frame that its socket was given."""

    inbox: Inbox
    wanted: Wanted
    told: bytes = b""


class RoomCounter:
    """`run` must be running. A gateway asks once for a room, however many of its sockets want to know."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._watchers: dict[str, set[Watcher]] = {}

    @contextmanager
    def watch(self, room: str, inbox: Inbox, wanted: Wanted | None) -> Iterator[Watcher | None]:
        watcher = Watcher(inbox, wanted) if wanted else None
        if watcher:
            self._watchers.setdefault(room, set()).add(watcher)
        try:
            yield watcher
        finally:
            if watcher:
                self._forget(room, watcher)

    async def run(self) -> None:
        while True:
            await asyncio.gather(asyncio.sleep(EVERY_SECONDS), *map(self._tell, list(self._watchers)))

    async def _tell(self, room: str) -> None:
        with suppress(Refused, Unavailable):
            counts = await self._bus.ask(CountRoom(room), EVERY_SECONDS)
            frame = encode(counts)
            for watcher in list(self._watchers.get(room, ())):
                is_wanted = counts.status == "waiting" or watcher.wanted == "always"
                if is_wanted and watcher.told != frame:
                    watcher.told = frame
                    watcher.inbox.put(frame)
                if not is_wanted or counts.status == "finished":
                    self._forget(room, watcher)

    def _forget(self, room: str, watcher: Watcher) -> None:
        watchers = self._watchers.get(room, set())
        watchers.discard(watcher)
        if not watchers:
            self._watchers.pop(room, None)
