"""What time imposes on a room, and what the server owes it without being asked."""

from collections.abc import Sequence

from lettrine.eventstore.outages import Outage, time_lost
from lettrine.room_model.history import RoomHistory
from lettrine.rules.duplicate.dealing import is_out
from lettrine.rules.duplicate.events import AnswersStopped, PaperAwaited, RoomEndReason, TimeCredited
from lettrine.rules.duplicate.room import IDLE_MS, Room

TAKE_OVER_MS = 1000
"""A replica goes straight on to the event that it owes. If it has not by then, any other does."""


def is_owed_an_event(room: Room, now: int) -> bool:
    """Tell whether the room waits for the server: to name its players, to open, to close or to end."""
    if room.stage == "between":
        return is_out(room) or (room.opens_at is not None and now >= room.opens_at)
    return room.stage in ("starting", "closing")


def deadline_of(history: RoomHistory) -> int | None:
    room, soon = history.room, history.at + TAKE_OVER_MS
    if room.stage == "over":
        return None
    due = (
        soon
        if is_owed_an_event(room, soon)
        else room.opens_at or room.closes_at or _idle_since(history) + IDLE_MS
    )
    return min(due, room.day_ends_at or due)


def uncredited_ms(history: RoomHistory, at: int, outages: Sequence[Outage]) -> int:
    """Return the time lost to outages since the room's last event, if its clock is running."""
    return time_lost(outages, history.at, at) if history.room.is_clock_running else 0


def is_time_up(history: RoomHistory, at: int, outages: Sequence[Outage]) -> bool:
    closes_at = history.room.closes_at
    return closes_at is not None and at >= closes_at + uncredited_ms(history, at, outages)


def imposed_by_time(
    history: RoomHistory, at: int, outages: Sequence[Outage], has_paper: bool
) -> list[TimeCredited | PaperAwaited | AnswersStopped]:
    """Return the events that must come before anything that arrived at `at`."""
    lost, number = uncredited_ms(history, at, outages), history.room.position.round
    events: list[TimeCredited | PaperAwaited | AnswersStopped] = [TimeCredited(lost)] if lost else []
    if is_time_up(history, at, outages):
        events.append(PaperAwaited(number) if has_paper else AnswersStopped(number, "time"))
    return events


def lapses_at(history: RoomHistory, active_at: int, at: int, outages: Sequence[Outage]) -> int:
    """Return when the room ends if nobody does anything. `active_at` is its last join or answer."""
    since = max(_idle_since(history), active_at)
    return history.room.day_ends_at or since + IDLE_MS + time_lost(outages, since, at)


def _idle_since(history: RoomHistory) -> int:
    """A room that is announced for later is not idle until then."""
    return (
        max(history.at, history.room.setup.starts_at or 0) if history.room.stage == "waiting" else history.at
    )


def lapse_reason(room: Room) -> RoomEndReason:
    return "idle" if room.setup.day is None else "day_over"
