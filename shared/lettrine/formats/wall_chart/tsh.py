"""tsh's `.t` file: `name rating opponents; scores; key values; ...`, a line a player."""

import re
from collections.abc import Mapping
from itertools import takewhile, zip_longest

from lettrine.formats.unreadable import Unreadable
from lettrine.formats.wall_chart.chart import Division, Pending, Played, Round, Unplayed, WallChart
from lettrine.formats.wall_chart.names import as_text, distinct
from lettrine.formats.wall_chart.rows import MAX_NAME, Cell, Pairing, Row, check_rounds, division_of

_UNKNOWN = "00"
"""An opponent or a score that is not there yet. A plain 0 is a bye, or a score."""
_RATING = re.compile(r"[0-9]{1,6}(?:[.+][0-9]+)*")
_OPPONENT = re.compile(r"[0-9]{1,6}")
_SCORE = re.compile(r"[-+]?[0-9]{1,9}")
_ARCHIVED = re.compile(r"#begin_file name=(.*)")


def write_tsh(division: Division) -> str:
    names = distinct((as_text(line.name) for line in division.lines), MAX_NAME)
    text = []
    for name, line in zip(names, division.lines, strict=True):
        # Or tsh would take the name's last word for the rating, or the rating for part of the name.
        comma = "," * (len(name) == 1 or re.fullmatch(r"[\d.+]+", name.split()[-1]) is not None)
        cells = [_written(each) for each in line.rounds]
        opponents, scores, starts = (_column([cell[part] for cell in cells]) for part in range(3))
        text.append(f"{name + comma:22} {max(line.rating, 0):5}{opponents};{scores}; p12{starts}\n")
    return "".join(text)


def _written(played: Round) -> tuple[int | None, int | None, int | None]:
    """Return the opponent, the score and who started."""
    match played:
        case Played(opponent, score, started):
            return opponent + 1, score, 0 if started is None else 1 if started else 2
        case Unplayed(spread):
            return 0, spread, 0
        case Pending(opponent):
            return None if opponent is None else opponent + 1, None, None


def _column(values: list[int | None]) -> str:
    while values and values[-1] is None:
        values.pop()
    return "".join(f" {_UNKNOWN if value is None else value}" for value in values)


def read_tsh(lines: Mapping[int, str]) -> WallChart:
    """Read one division, or an archive, in which each lies between `#begin_file` and `#end_file`."""
    sections: list[tuple[str, list[Row]]] = [("", [])]
    reading = not any(map(_ARCHIVED.match, lines.values()))
    for number, text in lines.items():
        if begun := _ARCHIVED.match(text):
            reading = begun[1].endswith(".t")
            sections.append((begun[1].removesuffix(".t"), []))
        elif text.startswith("#end_file"):
            reading = len(sections) == 1
        elif reading and not text.startswith("#"):
            sections[-1][1].append(_row(number, text))
    return WallChart("", None, tuple(division_of(name, rows) for name, rows in sections if rows))


def _row(line: int, text: str) -> Row:
    head, _, rest = text.partition(";")
    scores, *keys = (part.split() for part in rest.partition("#")[0].split(";"))
    words = head.split()
    count = sum(1 for _ in takewhile(_RATING.fullmatch, reversed(words[1:])))
    if not count:
        raise Unreadable(f"expected a name, a rating and the opponents' numbers, not {head!r}", line)
    name, (rating, *opponents) = " ".join(words[:-count]).removesuffix(","), words[-count:]
    check_rounds(max(len(opponents), len(scores)), line)
    for what, values, shape in (("an opponent's number", opponents, _OPPONENT), ("a score", scores, _SCORE)):
        if wrong := next((value for value in values if not shape.fullmatch(value)), None):
            raise Unreadable(f"{wrong!r} is not {what}", line)
    starts = next((key[1:] for key in keys if key[:1] == ["p12"]), [])[: len(opponents)]
    cells: list[Cell] = []
    for opponent, score, start in zip_longest(opponents, scores, starts, fillvalue=_UNKNOWN):
        points = None if score == _UNKNOWN else int(score)
        if int(opponent):
            cells.append(Pairing(int(opponent), points, start == "1"))
        elif points is None:
            cells.append(Pending(None))
        elif opponent == _UNKNOWN:
            raise Unreadable(f"in round {len(cells) + 1}, {name} has a score but no opponent", line)
        else:
            cells.append(Unplayed(points))
    return Row(line, name, int(re.split(r"[.+]", rating)[0]), cells)
