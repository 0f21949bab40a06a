"""A game's log or a room's, as it is downloaded: the chained lines, then the players' names."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, get_args

import msgspec
from msgspec import Struct

from lettrine.formats.log import FORMAT, Line, read_line
from lettrine.formats.room_log import RoomLine, read_room_line
from lettrine.formats.text import decode
from lettrine.formats.unreadable import MAX_TURNS, Unreadable, check_size
from lettrine.rules.duplicate.events import RoomEvent

MAX_LINES = MAX_TURNS + 100
"""Room for the events that are not turns."""

_T = TypeVar("_T")

_SAMPLE_BYTES = 16_384
_CHAINED = re.compile(r'\s*\{.*"salt":')
_TYPE = re.compile(r'"type"\s*:\s*"(\w+)"')
_ROOM_TYPES = frozenset(kind.__struct_config__.tag for kind in get_args(RoomEvent))
_FILLED_LINE = re.compile(rb"\S[^\n]*")


class LogFile(Struct, frozen=True):
    """`names` are by player id. They are outside the chain, so nothing vouches for them."""

    lines: list[Line]
    names: dict[str, str]


class RoomLogFile(Struct, frozen=True):
    """Like `LogFile`, for a duplicate room."""

    lines: list[RoomLine]
    names: dict[str, str]


class DamagedLog(Unreadable):
    """A log, but the line that should be event `version` is no event. `lines` are those that are."""

    def __init__(self, cause: str, line: int, version: int, lines: list[Any]) -> None:
        super().__init__(cause, line)
        self.version = version
        self.lines = lines


class _Names(Struct, tag_field="type", tag="names", forbid_unknown_fields=True):
    names: dict[str, str]


class _Format(Struct):
    format: int


def write_log(lines: Iterable[bytes], names: Mapping[str, str]) -> bytes:
    """Return the download of a game or a room, from its lines as stored."""
    return b"\n".join([*lines, msgspec.json.encode(_Names(dict(names))), b""])


def looks_like_log(data: bytes) -> bool:
    """Tell a log, even a damaged one, from a GCG file."""
    start = decode(data[:_SAMPLE_BYTES]).lstrip()
    if start.startswith(("#", ">")):
        return False
    return start.startswith(("{", "[")) or any(_CHAINED.match(line) for line in start.split("\n"))


def looks_like_room_log(data: bytes) -> bool:
    """Tell a room's log, even a damaged one, from a game's: most of its first events are a room's."""
    types = [kind for kind in _TYPE.findall(decode(data[:_SAMPLE_BYTES])) if kind != "names"]
    return 2 * sum(kind in _ROOM_TYPES for kind in types) > len(types)


def read_log(data: bytes) -> LogFile:
    """Return a game's lines, of which there is at least one, or raise `Unreadable`. Nothing is verified."""
    lines, names = _read(data, read_line)
    if lines:
        return LogFile(lines, names)
    if looks_like_room_log(data):
        raise Unreadable(
            "this is the log of a duplicate room, not of a game: "
            "open the room's page, or give the file to lettrine replay or lettrine audit"
        )
    raise Unreadable("this is not a game's log, which has one JSON event a line: download it again")


def read_room_log(data: bytes) -> RoomLogFile:
    """Like `read_log`, for a duplicate room."""
    lines, names = _read(data, read_room_line)
    if lines:
        return RoomLogFile(lines, names)
    raise Unreadable("this is not a room's log, which has one JSON event a line: download it again")


def _read(data: bytes, read: Callable[[bytes], _T]) -> tuple[list[_T], dict[str, str]]:
    """Return the lines and the names. There are no lines if none is of the kind that `read` reads."""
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

    lines: list[_T] = []
    damage = None
    for version, (number, text) in enumerate(rows, 1):
        try:
            lines.append(read(text))
        except (ValueError, RecursionError) as error:
            damage = damage or (f"not an event ({error})", number, version)
    if lines and damage:
        raise DamagedLog(*damage, lines)
    return lines, named.names if named else {}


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
