"""Reading a director's file, whichever of the two formats it is in."""

import io

from lettrine.formats.text import decode
from lettrine.formats.unreadable import Unreadable, check_size
from lettrine.formats.wall_chart.chart import WallChart
from lettrine.formats.wall_chart.tou import HEADER
from lettrine.formats.wall_chart.tou_read import read_tou
from lettrine.formats.wall_chart.tsh import read_tsh

MAX_LINES = 5_000
MAX_LINE_LENGTH = 20_000

# The marks of DOS and of pasted text, and a word processor's minus.
_TYPOGRAPHY = str.maketrans(dict.fromkeys("\x1a\ufeff\u200b") | {"\u2212": "-", "\xa0": " "})


def read_wall_chart(data: bytes) -> WallChart:
    """Return a chart with at least one player, or raise `Unreadable`."""
    check_size(len(data))
    lines = _filled_lines(decode(data))
    is_tou = next(iter(lines.values()), "").startswith("*") or any(map(HEADER.fullmatch, lines.values()))
    chart = read_tou(lines) if is_tou else read_tsh(lines)
    if not chart.divisions:
        raise Unreadable("there is no player in this file")
    return chart


def _filled_lines(text: str) -> dict[int, str]:
    if "\0" in text:
        raise Unreadable("this is not text, so neither a tsh file nor a TOU file")
    lines: dict[int, str] = {}
    for number, line in enumerate(io.StringIO(text.translate(_TYPOGRAPHY), newline=None), 1):
        if len(line) > MAX_LINE_LENGTH:
            raise Unreadable(f"the line is too long: the limit is {MAX_LINE_LENGTH:,} characters", number)
        if filled := line.strip():
            lines[number] = filled
        if len(lines) > MAX_LINES:
            raise Unreadable(f"there are too many lines: the limit is {MAX_LINES:,}", number)
    return lines
