"""The organiser's orders and a room's deadlines. What time imposes always comes first."""

from collections.abc import Awaitable, Callable, Sequence

from lettrine.duplicate.progress import Progress
from lettrine.duplicate.rooms import RoomStore, read_entries, read_entry
from lettrine.room_model import deadlines
from lettrine.room_model.entries import Counts
from lettrine.room_model.history import RoomHistory, RoomStep, next_step
from lettrine.rules.duplicate.decide import check_may_end, decide, is_obeyed
from lettrine.rules.duplicate.events import AnswersStopped, RoomEvent
from lettrine.rules.duplicate.orders import End, Order
from lettrine.rules.duplicate.room import Room

Decision = Callable[[Room, Counts], Awaitable[list[RoomEvent]]]


class Commands:
    def __init__(self, store: RoomStore, progress: Progress) -> None:
        self._store = store
        self._progress = progress

    async def obey(self, room_id: str, order: Order, at: int) -> RoomHistory:
        """Return the room once the order is durable, with what follows from it if that comes in time."""

        async def decision(room: Room, counts: Counts) -> list[RoomEvent]:
            if not isinstance(order, End):
                return [decide(room, order, counts.players)]
            check_may_end(room)
            # A round whose answers have stopped still counts.
            closed = [await self._progress.owed_event(room)] if room.stage == "closing" else []
            return [*closed, await self._progress.ending(room, "organiser")]

        return await self._change(room_id, at, decision, lambda room: is_obeyed(room, order))

    async def stop_answers(self, room_id: str, number: int, at: int) -> RoomHistory:
        """Close a round that has all its answers, unless it has closed meanwhile."""

        async def decision(_room: Room, _counts: Counts) -> list[RoomEvent]:
            return [AnswersStopped(number, "answered")]

        return await self._change(
            room_id, at, decision, lambda room: room.position.round != number or not room.takes_answers
        )

    async def meet_deadline(self, room_id: str, at: int) -> None:
        """This does not wait for the round to close, since every other deadline waits for this."""
        history = await self._store.change(
            room_id,
            lambda stored: self._woken(stored, max(at, stored.at)),
            lambda stored: stored.room.stage == "over",
        )
        if deadlines.is_owed_an_event(history.room, max(at, history.at)):
            self._progress.begin(history)

    async def _change(
        self, room_id: str, at: int, decision: Decision, is_done: Callable[[Room], bool]
    ) -> RoomHistory:
        async def attempt(history: RoomHistory) -> RoomHistory:
            counts = (await read_entry(self._store, history, None)).counts
            # Appended apart, since a round's answers are complete only once its stop is stored.
            if imposed := await self._imposed(history, counts, max(at, history.at)):
                history = await self._append(history, imposed, at)
            if is_done(history.room):
                return history
            return await self._append(history, await decision(history.room, counts), at)

        changed = await self._store.change(room_id, attempt, lambda history: is_done(history.room))
        return await self._progress.settled(changed)

    async def _woken(self, stored: RoomHistory, at: int) -> RoomHistory:
        room, due = stored.room, deadlines.deadline_of(stored) or at
        counts = (await read_entry(self._store, stored, None)).counts
        # With no countdown to put right, a credit can wait. It would also pass for activity.
        events = await self._imposed(stored, counts, at) if room.closes_at else []
        if not events and room.takes_answers and counts.are_all_final:
            events = [
                *await self._imposed(stored, counts, at),
                AnswersStopped(room.position.round, "answered"),
            ]
        if not events and at >= due and not room.closes_at and room.stage != "closing":
            due = await self._lapses_at(stored, at)
            events = [await self._progress.ending(room, deadlines.lapse_reason(room))] if at >= due else []
        if events:
            return await self._append(stored, events, at)
        if deadlines.is_owed_an_event(room, at):
            # The deadline stays as it is, until the event that is owed moves it.
            return stored
        return await self._store.set_deadline(stored, due)

    async def _imposed(self, stored: RoomHistory, counts: Counts, at: int) -> list[RoomEvent]:
        outages = await self._store.outages.up_to(stored.stream, at) if stored.room.is_clock_running else ()
        return list(deadlines.imposed_by_time(stored, at, outages, has_paper=counts.paper > 0))

    async def _lapses_at(self, stored: RoomHistory, at: int) -> int:
        entries = await read_entries(self._store, stored.stream)
        active_at = max([max(entry.joined_at, entry.at) for entry in entries.values()], default=0)
        return deadlines.lapses_at(stored, active_at, at, await self._store.outages.up_to(stored.stream, at))

    async def _append(self, stored: RoomHistory, events: Sequence[RoomEvent], at: int) -> RoomHistory:
        steps: list[RoomStep] = []
        for event in events:
            steps.append(next_step(steps[-1][1] if steps else stored, event, at))
        return await self._store.append(stored, steps)
