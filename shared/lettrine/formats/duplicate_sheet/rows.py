"""A sheet's lines, cut into cells. A cell is known by its heading, or else by its shape."""

import csv
import re
import unicodedata
from collections.abc import Sequence

from msgspec import Struct

from lettrine.rules.letters import plain

_SEPARATORS = "\t;|,"
# The dashes of word processors, the quotes around a cell, and what cannot be seen.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‐‑–—−", "-") | dict.fromkeys('"“”', " ") | dict.fromkeys("\ufeff\u200b\x1a\x00")
)
_SPACED_PLUS = re.compile(r"(?<=[A-Z?]) +\+ *", re.IGNORECASE)
_CELL = re.compile(r"(?:[A-O] +[0-9]{1,2}|[0-9]{1,2} +[A-O])(?!\S)|\S+", re.IGNORECASE)
_FILLED = re.compile(r"[^\W_]|\?")
_SQUARE = re.compile(r"[A-Z] *[0-9]{1,2}|[0-9]{1,2} *[A-Z]", re.IGNORECASE)
_NUMBER = re.compile(r"\+?([0-9]{1,6}(?:[.,][0-9]{0,15})?(?:E\+0[0-5])?)(?:[):]|pts?)?", re.IGNORECASE)

_NUMBER_HEADINGS = {"COUP", "MOVE", "N", "NO", "ROUND", "TOUR"}
_HEADINGS = (
    {"TIRAGE", "LETTRES", "RACK"},
    {"MOT", "SOLUTION", "TOP", "WORD"},
    {"REF", "REFERENCE", "CASE", "PLACE", "POS", "POSITION", "SQUARE"},
    {"SCORE", "POINTS", "PTS"},
)


class Row(Struct, frozen=True):
    """What a line holds, be it a round or a title. `words` are its cells that are no number or square."""

    line: int
    text: str
    number: int | None
    words: tuple[str, ...]
    square: str
    score: int | None
    is_header: bool = False

    @property
    def has_top(self) -> bool:
        """Its words are then a rack and a top, or only a top."""
        return bool(self.square) and self.score is not None and len(self.words) in (1, 2)


def filled_lines(text: str) -> dict[int, str]:
    """Return, by number, the lines that are more than spaces and punctuation."""
    lines = enumerate(re.split(r"\r\n?|\n", text), 1)
    return {number: line for number, line in lines if _FILLED.search(line)}


def rows_of(lines: dict[int, str]) -> list[Row]:
    separator = max(_SEPARATORS, key=lambda each: sum(each in line for line in lines.values()))
    rows: list[Row] = []
    columns: list[int] = []
    for number, line in lines.items():
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        cells = [unicodedata.normalize("NFKC", cell).translate(_TYPOGRAPHY) for cell in cells]
        if named := _named_columns(cells):
            columns = named
            rows.append(Row(number, line, None, (), "", None, is_header=True))
            continue
        as_written = _row(number, line, cells)
        by_heading = _row(number, line, [cells[column] for column in columns if column < len(cells)])
        # A pasted header does not always line up with its rows.
        fits = by_heading.has_top or (by_heading.words and not as_written.has_top)
        rows.append(by_heading if fits else as_written)
    return rows


def _named_columns(cells: Sequence[str]) -> list[int]:
    """If this is a header, return where the number, if any, the rack, top, square and score are."""
    if len(cells) < len(_HEADINGS):
        return []
    names = ["".join(re.findall("[A-Z]+", plain(cell))[:1]) for cell in cells]
    numbers, *others = (
        [column for column, name in enumerate(names) if name in headings]
        for headings in (_NUMBER_HEADINGS, *_HEADINGS)
    )
    if any(len(columns) != 1 for columns in others):
        return []
    return numbers[:1] + [column for (column,) in others]


def _row(line: int, text: str, cells: Sequence[str]) -> Row:
    """What follows the top, its square and its score is left out: a running total, or a remark."""
    spaced = _CELL.findall(_SPACED_PLUS.sub("+", "\t".join(cells)))
    number, words, square, score = None, list[str](), "", None
    for place, cell in enumerate(filter(_FILLED.search, spaced)):
        if (figure := _whole_number(cell)) is not None:
            if place == 0:
                number = figure
            elif score is None:
                score = figure
        elif not square and _SQUARE.fullmatch(cell):
            square = cell.replace(" ", "").upper()
        else:
            words.append(cell)
        if words and square and score is not None:
            break
    return Row(line, text, number, tuple(words), square, score)


def _whole_number(cell: str) -> int | None:
    """A spreadsheet may have given it decimals or an exponent."""
    found = _NUMBER.fullmatch(cell)
    value = float(found[1].replace(",", ".")) if found else None
    return int(value) if value is not None and value.is_integer() else None
