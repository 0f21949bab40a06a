"""Reading TOU, in columns or separated by spaces."""

import datetime
import re
from collections.abc import Mapping
from itertools import takewhile

from lettrine.formats.unreadable import Unreadable
from lettrine.formats.wall_chart.chart import Division, WallChart
from lettrine.formats.wall_chart.rows import (
    Cell,
    Outcome,
    Pairing,
    Row,
    check_rounds,
    division_of,
    outcome_of,
)
from lettrine.formats.wall_chart.tou import HEADER, NAME_COLUMNS
from lettrine.formats.wall_chart.tou_byes import read_bye, write_bye

Fields = tuple[str, list[tuple[str, str]]]
"""A name, then each round's score and opponent."""

_END = re.compile(r"\*+\s*END\s+OF\s+FILE", re.IGNORECASE)
_NUMBER = re.compile(r"[+12]?-?[0-9]{1,6}")
_SCORE = re.compile(r"([012]??)(-[0-9]{1,3}|[0-9]{1,3})")
_OPPONENT = re.compile(r"\+?[0-9]+")
_IN_COLUMNS = re.compile(r" ([ 012])( *-?[0-9]+)(?<=^.{5}) *(\+?[0-9]+)")
_A_ROUND = re.compile(r" [0-9]{3,4} \+?[0-9]{1,4} ")
_ROUND_WIDTHS = (9, 10, 11)
_OUTCOMES: dict[str, Outcome] = {"2": "win", "1": "draw", "0": "loss", "": "loss"}


def read_tou(lines: Mapping[int, str]) -> WallChart:
    header, ended = None, False
    sections: list[tuple[str, dict[int, str]]] = []
    current: dict[int, str] | None = None
    for number, text in lines.items():
        if _END.match(text):
            current, ended = None, True
        elif found := HEADER.fullmatch(text):  # Woogles repeats it before each division.
            header, current, ended = header or found, {}, False
            sections.append(("", current))
        elif text.startswith("*"):
            current, ended = {}, False
            sections.append((" ".join(text[1:].split()), current))
        elif text.startswith("#") and not _by_spaces(text)[1]:
            continue
        elif current is not None:
            current[number] = text
        elif len(_by_spaces(text)[1]) > 1:
            raise Unreadable("these results are in no division", number)
    warnings = {} if ended else {"": "'*** END OF FILE ***' is missing, so the file may be cut short"}
    divisions = (_division(name, section, warnings) for name, section in sections)
    name, day = (header[4] or "", _day(header)) if header else ("", None)
    return WallChart(name, day, tuple(filter(None, divisions)), tuple(warnings.values()))


def _day(header: re.Match[str]) -> datetime.date | None:
    """tsh writes 00 for a part that it could not make out."""
    try:
        return datetime.date.fromisoformat(f"{header[3]}-{header[2]:0>2}-{header[1]:0>2}")
    except ValueError:
        return None


def _division(name: str, lines: dict[int, str], warnings: dict[str, str]) -> Division | None:
    """`warnings` keeps the first of each kind."""
    first = next(iter(lines), None)
    if first and _NUMBER.fullmatch(lines[first].split()[-1]) and not _by_spaces(lines[first])[1]:
        del lines[first]  # The division's best word and its score, or only a 0.
    if not lines:
        return None
    rows = [
        _row(line, number, len(lines), fields, warnings)
        for number, (line, fields) in enumerate(zip(lines, _fields(list(lines.values())), strict=True), 1)
    ]
    rounds = max(len(row.cells) for row in rows)
    for row in rows:
        if rounds and not row.cells:
            raise Unreadable(f"expected a name, then scores and opponents, not {row.name!r}", row.line)
        if len(row.cells) < rounds:
            stop = f"line {row.line} stops after round {len(row.cells)} of {rounds}"
            warnings.setdefault("short", f"{stop}: such a player is taken to have withdrawn")
    return division_of(name, rows)


def _fields(lines: list[str]) -> list[Fields]:
    """Only columns tell a win with 50, written `2 50`, from opponent 2 and a score of 50."""
    for width in _ROUND_WIDTHS:
        found = [fields for text in lines if (fields := _by_columns(text, width))]
        if len(found) == len(lines):
            return found
    return [_by_spaces(text) for text in lines]


def _by_columns(text: str, width: int) -> Fields | None:
    rounds = []
    for start in range(NAME_COLUMNS, len(text), width):
        if not (found := _IN_COLUMNS.fullmatch(text[start : start + width])):
            return None
        rounds.append((f"{found[1].strip()}{int(found[2]):03}", found[3]))
    return (" ".join(text[:NAME_COLUMNS].split()), rounds) if rounds else None


def _by_spaces(text: str) -> Fields:
    """A number that is left over belongs to the name."""
    words = re.sub(r"(?<=[0-9]{3})\+(?=[0-9])| \+ +(?=[0-9])", " +", text).split()
    start = len(words) - sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(words[1:]))) // 2 * 2
    return " ".join(words[:start]), list(zip(words[start::2], words[start + 1 :: 2], strict=True))


def _row(line: int, number: int, players: int, fields: Fields, warnings: dict[str, str]) -> Row:
    name, rounds = fields
    check_rounds(len(rounds), line)
    # A mistyped number makes the rounds before it pass for part of the name.
    if _A_ROUND.search(name):
        wrong = next((word for word in reversed(name.split()) if not _NUMBER.fullmatch(word)), name)
        raise Unreadable(f"{wrong!r} is not a score or an opponent's number", line)
    if re.search(r" [0-9]{3,4}$", name) and any(
        len(each.lstrip("+")) > len(str(players)) for _, each in rounds
    ):
        raise Unreadable("a score or an opponent is missing: each round has one of each", line)
    cells: list[Cell] = []
    for score, opponent in rounds:
        found = _SCORE.fullmatch(score)
        if not found or not _OPPONENT.fullmatch(opponent):
            raise Unreadable(f"'{score} {opponent}' is not a score and an opponent", line)
        outcome, points = _OUTCOMES[found[1]], int(found[2])
        if int(opponent) != number:
            cells.append(Pairing(int(opponent), points, opponent[0] == "+", outcome))
            continue
        cells.append(bye := read_bye(outcome, points))
        if score != write_bye(bye.spread):
            taken = "a draw" if bye.drawn else f"a {outcome_of(bye.spread)} by {abs(bye.spread)}"
            warnings.setdefault(score, f"line {line}: {score} against oneself is taken for {taken}")
    return Row(line, name, 0, cells)
