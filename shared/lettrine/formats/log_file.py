"""A log as it is downloaded: the chained lines, then the players' names."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

import msgspec
from msgspec import Struct

from lettrine.formats.log import FORMAT, Line, read_line
from lettrine.formats.text import decode
from lettrine.formats.unreadable import MAX_TURNS, Unreadable, check_size

MAX_LINES = MAX_TURNS + 100
"""Room for the events that are not turns."""

_T = TypeVar("_T")

_SAMPLE_BYTES = 16_384
_CHAINED = re.compile(r'\s*\{.*"salt":')
_FILLED_LINE = re.compile(rb"\S[^\n]*")


class LogFile(Struct, frozen=True):
    """`names` are by player id. They are outside the chain, so nothing vouches for them."""

    lines: list[Line]
    names: dict[str, str]


class DamagedLog(Unreadable):
    """A log, but the line that should be event `version` is no event. `lines` are those that are."""

    def __init__(self, cause: str, line: int, version: int, lines: list[Line]) -> None:
        super().__init__(cause, line)
        self.version = version
        self.lines = lines


class _Names(Struct, tag_field="type", tag="names", forbid_unknown_fields=True):
    names: dict[str, str]


class _Format(Struct):
    format: int


def write_log(lines: Iterable[bytes], names: Mapping[str, str]) -> bytes:
    """Return the download of a game, from its lines as stored."""
    return b"\n".join([*lines, msgspec.json.encode(_Names(dict(names))), b""])


def looks_like_log(data: bytes) -> bool:
    """Tell a log, even a damaged one, from a GCG file."""
    start = decode(data[:_SAMPLE_BYTES]).lstrip()
    if start.startswith(("#", ">")):
        return False
    return start.startswith(("{", "[")) or any(_CHAINED.match(line) for line in start.split("\n"))


def read_log(data: bytes) -> LogFile:
    """Return the lines, of which there is at least one, or raise `Unreadable`. Nothing is verified."""
    rows = _rows(data)
    if not rows:
        raise Unreadable("the file is empty")
    number, first = rows[0]
    if (stated := _read_as(_Format, first)) and stated.format > FORMAT:
        raise Unreadable(
            f"this log has format {stated.format}, and this release reads up to format {FORMAT}: "
            "upgrade Lettrine",
            number,
        )
    if named := _read_as(_Names, rows[-1][1]):
        rows.pop()

    lines: list[Line] = []
    damage = None
    for version, (number, text) in enumerate(rows, 1):
        try:
            lines.append(read_line(text))
        except (ValueError, RecursionError) as error:
            damage = damage or (f"not an event ({error})", number, version)
    if not lines:
        raise Unreadable("this is not a game's log, which has one JSON event a line: download it again")
    if damage:
        raise DamagedLog(*damage, lines)
    return LogFile(lines, named.names if named else {})


def _rows(data: bytes) -> list[tuple[int, bytes]]:
    """Return the lines that are not blank, as they were stored, with their numbers in the file."""
    check_size(len(data))
    text = decode(data).encode().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    rows: list[tuple[int, bytes]] = []
    number, counted = 1, 0
    for found in _FILLED_LINE.finditer(text):
        if len(rows) == MAX_LINES:
            raise Unreadable(f"the log is too long: the limit is {MAX_TURNS:,} turns")
        number, counted = number + text.count(b"\n", counted, found.start()), found.end()
        rows.append((number, found[0].rstrip()))
    return rows


def _read_as(kind: type[_T], text: bytes) -> _T | None:
    try:
        return msgspec.json.decode(text, type=kind)
    except (ValueError, RecursionError):
        return None
