"""A club's room as its page and its season's table show it."""

from lettrine.messages.listed_events import EventResult, ListedEvent, Winner
from lettrine.room_model.history import RoomHistory
from lettrine.rules.duplicate.room import Room


def room_listing(history: RoomHistory) -> ListedEvent:
    """A room is listed as it is created, and again once it is over."""
    room, setup, is_over = history.room, history.room.setup, history.room.stage == "over"
    placings = room.rounds[-1].placings.values() if room.rounds and is_over else ()
    return ListedEvent(
        id=setup.room,
        kind="duplicate",
        club=setup.club,
        organiser=setup.organiser,
        lexicon=setup.lexicon,
        status="finished" if is_over else "waiting",
        starts_at=setup.starts_at,
        at=history.at if is_over else setup.starts_at or history.at,
        private=setup.private,
        players=len(room.totals) if is_over else None,
        winners=[Winner(each.player) for each in placings if each.rank == 1][:3],
    )


def room_results(room: Room) -> list[EventResult]:
    """Return nothing if no round was played."""
    totals = room.totals.items() if room.rounds else ()
    return [EventResult(player, 1, total=total, top_total=room.top_total) for player, total in totals]
