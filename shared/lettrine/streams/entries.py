"""Stream entries, and the one place that parses what XREAD and its kin answer."""

from typing import Any

from msgspec import Struct


class StreamEntry(Struct, frozen=True, gc=False):
    """Our entries have one field, whose value is `body`."""

    stream: str
    id: bytes
    body: bytes

    @property
    def at(self) -> int:
        """The date when Redis received it, in milliseconds. Dates can step, so it is only for showing."""
        return int(self.id.partition(b"-")[0])


def entries_of(stream: str, found: Any) -> list[StreamEntry]:
    """Parse one stream's entries. One that was trimmed while pending has no fields."""
    return [StreamEntry(stream, entry_id, fields[1] if fields else b"") for entry_id, fields in found]


def entries_read(reply: Any) -> list[StreamEntry]:
    """Parse the reply of XREAD or XREADGROUP."""
    return [entry for stream, found in reply or () for entry in entries_of(stream.decode(), found)]
