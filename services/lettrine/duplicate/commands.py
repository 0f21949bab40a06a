"""The organiser's orders and a room's deadlines. What time imposes always comes first."""

from collections.abc import Awaitable, Callable

from lettrine.duplicate.progress import Progress
from lettrine.duplicate.rooms import RoomStore, read_entries, read_entry
from lettrine.room_model import deadlines
from lettrine.room_model.history import RoomHistory, RoomStep, next_step
from lettrine.rules.duplicate.decide import decide, is_obeyed
from lettrine.rules.duplicate.events import AnswersStopped, RoomEndReason, RoomEvent
from lettrine.rules.duplicate.orders import End, Order
from lettrine.rules.duplicate.room import Room

Decision = Callable[[Room, int], Awaitable[list[RoomEvent]]]
"""From a room and its number of players to the events to append."""


class Commands:
    def __init__(self, store: RoomStore, progress: Progress) -> None:
        self._store = store
        self._progress = progress

    async def obey(self, room_id: str, order: Order, at: int) -> RoomHistory:
        """Return the room once the order is durable, with what follows from it if that comes in time."""

        async def decision(room: Room, players: int) -> list[RoomEvent]:
            if is_obeyed(room, order):
                return []
            if isinstance(order, End):
                return await self._ending(room, "organiser")
            return [decide(room, order, players)]

        return await self._change(room_id, at, decision, lambda room: is_obeyed(room, order))

    async def stop_answers(self, room_id: str, number: int, at: int) -> RoomHistory:
        """Close a round that has all its answers, unless it has closed meanwhile."""

        def has_stopped(room: Room) -> bool:
            return room.position.round != number or room.stage not in ("open", "collecting")

        async def decision(room: Room, _players: int) -> list[RoomEvent]:
            return [] if has_stopped(room) else [AnswersStopped(number, "answered")]

        return await self._change(room_id, at, decision, has_stopped)

    async def meet_deadline(self, room_id: str, at: int) -> None:
        """This does not wait for the round to close, since every other deadline waits for this."""
        history = await self._store.change(
            room_id, lambda stored: self._woken(stored, at), lambda stored: stored.room.stage == "over"
        )
        if deadlines.is_owed_an_event(history.room, max(at, history.at)):
            self._progress.begin(history)

    async def _change(
        self, room_id: str, at: int, decision: Decision, is_done: Callable[[Room], bool]
    ) -> RoomHistory:
        async def attempt(stored: RoomHistory) -> RoomHistory:
            steps, players = await self._imposed(stored, at)
            events = await decision(_after(stored, steps).room, players)
            return await self._store.append(stored, _extended(stored, steps, events, at))

        changed = await self._store.change(room_id, attempt, lambda history: is_done(history.room))
        return await self._progress.settled(changed)

    async def _woken(self, stored: RoomHistory, at: int) -> RoomHistory:
        steps, _ = await self._imposed(stored, at)
        due = deadlines.deadline_of(stored) or at
        if not steps and at >= due and not stored.room.closes_at:
            due = await self._lapses_at(stored, at)
            if at >= due:
                ending = await self._ending(stored.room, deadlines.lapse_reason(stored.room))
                steps = _extended(stored, steps, ending, at)
        if steps:
            return await self._store.append(stored, steps)
        if deadlines.is_owed_an_event(stored.room, at):
            # The deadline stays as it is, until the event that is owed moves it.
            return stored
        return await self._store.set_deadline(stored, due)

    async def _imposed(self, stored: RoomHistory, at: int) -> tuple[list[RoomStep], int]:
        """Return the steps that time imposes, and the number of players."""
        at, counts = max(at, stored.at), (await read_entry(self._store, stored, None)).counts
        outages = await self._store.outages.up_to(stored.stream, at) if stored.room.is_clock_running else ()
        imposed = deadlines.imposed_by_time(stored, at, outages, has_paper=counts.paper > 0)
        return _extended(stored, [], list(imposed), at), counts.players

    async def _lapses_at(self, stored: RoomHistory, at: int) -> int:
        entries = await read_entries(self._store, stored.stream)
        active_at = max([max(entry.joined_at, entry.at) for entry in entries.values()], default=0)
        return deadlines.lapses_at(stored, active_at, at, await self._store.outages.up_to(stored.stream, at))

    async def _ending(self, room: Room, reason: RoomEndReason) -> list[RoomEvent]:
        """A round whose answers have stopped still counts."""
        closed = [await self._progress.owed_event(room)] if room.stage == "closing" else []
        return [*closed, await self._progress.ending(room, reason)]


def _after(stored: RoomHistory, steps: list[RoomStep]) -> RoomHistory:
    return steps[-1][1] if steps else stored


def _extended(stored: RoomHistory, steps: list[RoomStep], events: list[RoomEvent], at: int) -> list[RoomStep]:
    for event in events:
        steps = [*steps, next_step(_after(stored, steps), event, at)]
    return steps
