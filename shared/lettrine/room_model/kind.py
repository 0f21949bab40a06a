"""All that the event store is told about rooms."""

from collections.abc import Sequence

from lettrine.eventstore.effects import Effects
from lettrine.eventstore.kind import StreamKind
from lettrine.formats.room_log import RoomLine, read_room_line
from lettrine.room_model.deadlines import deadline_of
from lettrine.room_model.history import RoomHistory, RoomStep, after_line
from lettrine.room_model.views import notice_of
from lettrine.rules.duplicate.events import RoomEnded
from lettrine.streams import keys

ANSWERS_TO_A_LINE = 4
"""This many answers take about as much memory as a line of a game's log."""


def effects(before: RoomHistory | None, steps: Sequence[RoomStep], after: RoomHistory) -> Effects:
    """A restore appends a whole log at once, which no socket is waiting for."""
    return Effects(
        deadline=deadline_of(after),
        clock_running=after.room.is_clock_running,
        notices=[notice_of(history) for _, history in steps] if before else (),
        work=("room-archive",) if steps and after.room.stage == "over" else (),
    )


def _is_last(line: RoomLine) -> bool:
    return isinstance(line.event, RoomEnded)


def _size(history: RoomHistory) -> int:
    return history.version + len(history.room.totals) * len(history.room.rounds) // ANSWERS_TO_A_LINE


ROOM: StreamKind[RoomLine, RoomHistory] = StreamKind(
    keys=keys.ROOMS,
    read_line=read_room_line,
    is_last=_is_last,
    evolve=after_line,
    effects=effects,
    attachment=keys.seed,
    size=_size,
)
