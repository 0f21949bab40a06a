"""A room as of one line of its log, with the histories before it."""

from collections.abc import Iterator

from lettrine.eventstore.kind import History, Step
from lettrine.formats.room_log import RoomLine
from lettrine.rules.duplicate.events import RoomCreated, RoomEvent
from lettrine.rules.duplicate.evolve import begin, evolve
from lettrine.rules.duplicate.room import Room


class RoomHistory(History, frozen=True):
    """Histories share most of their state, so keeping the `earlier` ones spares readers a second fold."""

    room: Room
    event: RoomEvent
    earlier: "RoomHistory | None"

    def back_to(self, version: int) -> Iterator["RoomHistory"]:
        """Yield this history and the earlier ones, down to that version's."""
        history: RoomHistory | None = self
        while history and history.version >= version:
            yield history
            history = history.earlier


RoomStep = Step[RoomLine, RoomHistory]


def after_line(history: RoomHistory | None, line: RoomLine) -> RoomHistory:
    event, link = line.event, line.link
    if history is not None:
        room = evolve(history.room, event, link.at)
    elif isinstance(event, RoomCreated):
        room = begin(event, link.at)
    else:
        raise ValueError("the log does not start with the room's creation")
    return RoomHistory(room.setup.room, link.version, line.hash, link.at, room, event, history)


def next_step(history: RoomHistory | None, event: RoomEvent, at: int) -> RoomStep:
    """Write `event` as the line that follows `history`, or else starts a log."""
    version, tip, since = (history.version, history.hash, history.at) if history else (0, None, at)
    line = RoomLine.write(event, version + 1, tip, max(at, since))
    return line, after_line(history, line)
