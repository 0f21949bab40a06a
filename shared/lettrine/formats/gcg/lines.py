"""A GCG file cut into pragmas and events, with the lines of a long text joined."""

import re
import unicodedata
from collections.abc import Iterator

from msgspec import Struct

from lettrine.formats.text import decode
from lettrine.formats.unreadable import MAX_TURNS, Unreadable, check_size

MAX_LINES = 5 * MAX_TURNS
"""Room for notes, adjustments and blank lines."""
LONGEST_NAME = 200

_PRAGMA = re.compile(r"#([A-Za-z][\w-]*):?(.*)", re.DOTALL)
_LABEL_END = re.compile(r":(?=\s|$)")
_EVENT_START = re.compile(r"\S{1,80} ?:")
_SCORED = re.compile(r"[+-] ?[0-9]{1,6} -?[0-9]|: [A-Z?]{1,7} .{,40}\+[0-9]+$")
# A move that has lost its `>`, which must not vanish into the note before it.
_UNMARKED_EVENT = re.compile(r"\S{1,80}: [A-Z?]{1,7} (\d\d?[A-O]|[A-O]\d\d?) \S{2,15} \+\d+( -?\d+)?")
_ONE_LINE = re.compile(r"(player|rack)[0-9]+|lexicon|id|character-encoding|tile-distribution")
# A byte order mark left by joining files, a zero-width space and the end-of-file mark of DOS.
_UNSEEN = "\ufeff\u200b\x1a\x00 "
_LONGEST_QUOTE = 40


class Pragma(Struct, frozen=True, gc=False):
    """`name` is in lower case."""

    number: int
    name: str
    text: str


class EventLine(Struct, frozen=True, gc=False):
    """`label` is what stands before the colon, and `text` what follows it."""

    number: int
    label: str
    text: str


def quoted(text: str) -> str:
    """Return a piece of the file, short and printable, for a message."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def read_lines(data: bytes) -> Iterator[Pragma | EventLine]:
    """Yield what the file says, with each run of spaces made one, and nothing for an empty line."""
    opened: tuple[int, str] | None = None
    text: list[str] = []
    for number, line in _tidy_lines(data):
        if opened and _runs_on(line):
            text.append(line.removeprefix("#- "))
            continue
        if opened:
            yield Pragma(*opened, "\n".join(text).strip())
            opened = None
        if pragma := _PRAGMA.fullmatch(line):
            name, text = pragma[1].lower(), [pragma[2].strip()]
            if _ONE_LINE.fullmatch(name):
                yield Pragma(number, name, text[0])
            else:
                opened = number, name
        elif line.startswith(">"):
            yield _event_line(number, line[1:])
        elif not line.startswith("#"):
            raise Unreadable(f"{quoted(line)} is not GCG, whose lines start with # or >", number)
    if opened:
        yield Pragma(*opened, "\n".join(text).strip())


def _tidy_lines(data: bytes) -> Iterator[tuple[int, str]]:
    check_size(len(data))
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise Unreadable(f"the file is too long: the limit is {MAX_LINES:,} lines")
    # Not `splitlines`, which would also cut at characters that a name may hold.
    lines = decode(data).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        if line and (line := " ".join(line.split()).strip(_UNSEEN)):
            # Composing takes quadratic time on a long run of accents, and no name is on so long a line.
            yield number, unicodedata.normalize("NFC", line) if len(line) < 500 else line


def _runs_on(line: str) -> bool:
    """Tell whether a line is more of a note, which may well start with `> quoted` or `#1`."""
    if line.startswith(">"):
        return not (_EVENT_START.match(line) or _SCORED.search(line))
    return not (_PRAGMA.match(line) or _UNMARKED_EVENT.fullmatch(line))


def _event_line(number: int, line: str) -> EventLine:
    found = _LABEL_END.search(line)
    colon = found.start() if found else line.find(":")
    if not 0 <= colon <= LONGEST_NAME:
        raise Unreadable("an event needs a colon after the player's nickname", number)
    return EventLine(number, line[:colon].strip(), line[colon + 1 :].strip())
