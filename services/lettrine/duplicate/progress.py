"""The events that the server owes a room: naming its players, opening a round, closing it, and ending.

Whoever makes one due goes on to append it. If that replica dies, the room's deadline has another do it.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

import structlog

from lettrine.duplicate.rooms import RoomStore, read_entries
from lettrine.errors import Conflict, Unavailable
from lettrine.room_model.deadlines import is_owed_an_event
from lettrine.room_model.entries import given_answers, unnamed_entrants
from lettrine.room_model.history import RoomHistory, next_step
from lettrine.rules.duplicate import dealing, judging
from lettrine.rules.duplicate.events import JudgedAnswer, RoomEnded, RoomEndReason, RoomEvent, RoomStarted
from lettrine.rules.duplicate.position import RoundPosition
from lettrine.rules.duplicate.room import Room
from lettrine.rules.questions import Reveal
from lettrine.streams.bus import PATIENCE_SECONDS, Bus

log = structlog.get_logger(__name__)

LONGEST_RETRY_MS = 10_000


class Progress:
    def __init__(self, store: RoomStore, bus: Bus) -> None:
        self._store = store
        self._bus = bus
        self._under_way: dict[str, asyncio.Task[None]] = {}

    def begin(self, history: RoomHistory) -> asyncio.Task[None]:
        """Append all that the room is owed, in the background, unless this process is at it already."""
        if history.stream not in self._under_way:
            self._under_way[history.stream] = asyncio.create_task(self._catch_up(history))
        return self._under_way[history.stream]

    async def settled(self, history: RoomHistory) -> RoomHistory:
        """Return the room once it is owed nothing, or as it is if that takes too long."""
        if not is_owed_an_event(history.room, max(self._bus.now(), history.at)):
            return history
        await asyncio.wait([self.begin(history)], timeout=PATIENCE_SECONDS)
        return await self._store.current(history.stream)

    async def owed_event(self, room: Room) -> RoomEvent:
        if room.stage == "between":
            return await self.ending(room, "out") if dealing.is_out(room) else await self._opening(room)
        entries = await read_entries(self._store, room.setup.room)
        unnamed = unnamed_entrants(room, entries)
        if room.stage == "starting":
            return RoomStarted(tuple(unnamed))
        return judging.round_closed(room, unnamed, await self.judged(room, given_answers(room, entries)))

    async def ending(self, room: Room, reason: RoomEndReason) -> RoomEnded:
        revealed = await self._bus.ask(Reveal(room.setup.room, room.setup.commitment), PATIENCE_SECONDS)
        return RoomEnded(reason, revealed.seed)

    async def judged(
        self, room: Room, answers: Mapping[str, judging.GivenAnswer]
    ) -> tuple[JudgedAnswer, ...]:
        asked = judging.judging_of(room, answers)
        invalid, scores = await asyncio.gather(
            self._bus.ask(asked.check_words, PATIENCE_SECONDS),
            self._bus.ask(asked.score_answers, PATIENCE_SECONDS),
        )
        return judging.judged(room, asked, invalid, scores)

    async def _opening(self, room: Room) -> RoomEvent:
        position = dealing.sheet_position(room) if room.setup.sheet else await self._drawn(room, None)
        while position:
            best = await self._bus.ask(dealing.moves_question(room, position))
            if opened := dealing.round_opened(room, position, best):
                return opened
            position = await self._drawn(room, position)
        return await self.ending(room, "no_move")

    async def _drawn(self, room: Room, unplayable: RoundPosition | None) -> RoundPosition | None:
        return await self._bus.ask(dealing.rack_question(room, unplayable), PATIENCE_SECONDS)

    async def _catch_up(self, history: RoomHistory) -> None:
        try:
            while is_owed_an_event(history.room, max(self._bus.now(), history.at)):
                step = next_step(history, await self.owed_event(history.room), self._bus.now())
                try:
                    history = await self._store.append(history, [step])
                except Conflict:
                    history = await self._store.current(history.stream)
        except Exception as error:
            if not isinstance(error, Unavailable):
                log.exception("a room cannot go on", room=history.stream)
            await self._retry_later(history)
        finally:
            del self._under_way[history.stream]

    async def _retry_later(self, history: RoomHistory) -> None:
        """The longer a room has been stuck, the less often it is tried."""
        with suppress(Conflict, Unavailable):
            now = self._bus.now()
            await self._store.set_deadline(history, now + min((now - history.at) // 8, LONGEST_RETRY_MS))
