"""A room's log: one chained line an event, as in a game's."""

import msgspec

from lettrine.formats.chain import ChainedLine
from lettrine.rules.duplicate.events import RoomEvent

_decode_event = msgspec.json.Decoder(RoomEvent).decode


class RoomLine(ChainedLine[RoomEvent], frozen=True):
    """A line whose event is a room's."""


def read_room_line(text: bytes) -> RoomLine:
    """Raise ValueError if `text` is not a line of a room's log."""
    return RoomLine.read(text, _decode_event)
