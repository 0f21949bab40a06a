"""A game's log: one chained line an event."""

import msgspec

from lettrine.formats.chain import FORMAT, ChainedLine, Link
from lettrine.rules.events import Event

__all__ = ["FORMAT", "Line", "Link", "read_line", "write_line"]

_decode_event = msgspec.json.Decoder(Event).decode


class Line(ChainedLine[Event], frozen=True):
    """A line whose event is a game's."""


def write_line(event: Event, version: int, prev: str | None, at: int) -> Line:
    """Chain `event` to the line whose hash is `prev`."""
    return Line.write(event, version, prev, at)


def read_line(text: bytes) -> Line:
    """Raise ValueError if `text` is not a line of a log."""
    return Line.read(text, _decode_event)
