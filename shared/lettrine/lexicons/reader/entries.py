"""The layout of a list: its rows, the cell that holds the word, and what is only a heading."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from itertools import islice
from typing import NamedTuple

from lettrine.rules.letters import plain

_COMMENT = re.compile(r'\s*(?:"?#|//|;|%|-- |sep=.$)')
_SEPARATOR = re.compile(r"[\t,;:|]")
_QUOTED = re.compile('"[^"]*"')
_QUOTES = "\"'“”«»‘’ "
# What starts a definition and seldom goes on with a phrase: a gap, a sign, "n.", an article.
_DEFINITION = re.compile(r"\s+(?:\s|[\W\d]|\w+\.|(?:an?|the|to|une?|les?|la)\s|l['’])")
_HEADING = re.compile(
    "(HEAD)?WORDS?|WORD ?LIST|ENTRY|TERME?|LEMM[AE]|SPELLING|MOTS?|ENTREE|FORME|ORTHO|GRAPHIE"
)
_SECOND_HEADING = re.compile(r"\W*\w+\W+(DEFINITION|MEANING|SENS|SCORE|POINTS|FREQ)")
_HEADER_WITHIN, _SAMPLE = 5, 100

Shape = Enum("Shape", "ALONE COLUMNS DEFINITION UNCLEAR PHRASE IN_A_CELL")
"""What follows a line's word. After a space it is plainly a `DEFINITION`, or else `UNCLEAR`."""


class ListedLine(NamedTuple):
    """A line that is neither blank nor a comment."""

    number: int
    line: str
    word: str
    shape: Shape


Entry = ListedLine
"""Its former name."""


def read_entries(lines: list[str], column: int | None = None) -> Iterator[ListedLine]:
    """Yield the entries among `lines`, numbered from 1. Raise ValueError if the layout is unclear."""
    delimiter, table = _layout(lines)
    starts: dict[int, int] = {}
    wide = False
    for number, last, cells in _rows(lines, delimiter, table):
        if not (table or column) and (line := lines[number - 1]).isalpha():
            yield ListedLine(number, line, line, Shape.ALONE)
            continue
        filled = [at for at, cell in enumerate(cells) if cell]
        # Below a title, an indent in a list of several words a line stands for an empty column.
        spaced = not table and number > 1 and len(cells[filled[0]].split()) > 1
        if table or spaced:
            starts.setdefault(filled[0] if table else int(lines[number - 1].startswith("  ")), number)
        wide = wide or len(filled) > 1 or spaced
        if wide and len(starts) > 1 and not column:
            raise ValueError(f"the first column is empty on line {starts[max(starts)]}, and not on others")
        word, shape = _first_word("".join(cells[column - 1 : column]) if column else cells[filled[0]])
        line = lines[number - 1].rstrip().lstrip(" ")
        whole_cell = column or (len(cells) > 1 and (table or line.startswith('"')))
        if shape is Shape.ALONE and len(filled) > 1:
            shape = Shape.COLUMNS
        elif shape in (Shape.DEFINITION, Shape.UNCLEAR) and whole_cell and f"{word} (" not in line:
            shape = Shape.PHRASE
        yield ListedLine(number, line, word, shape)
        yield from (ListedLine(at + 1, lines[at], "", Shape.IN_A_CELL) for at in range(number, last))


def heading_count(entries: list[ListedLine]) -> int:
    """Return how many of the first entries are a title or a header row."""
    figures = [bool(re.search(r"[\t,;|]\s*\d", entry.line)) for entry in entries[:_HEADER_WITHIN]]
    if len(figures) > 2 and entries[0].shape is Shape.COLUMNS and not figures[0] and all(figures[1:]):
        return 1
    titles = [entry.shape not in (Shape.ALONE, Shape.COLUMNS) for entry in entries[:_HEADER_WITHIN]]
    for index, entry in enumerate(entries[:_HEADER_WITHIN]):
        if _HEADING.fullmatch(heading := plain(entry.word)):
            # WORD and MOT are words too: among other words, or where the alphabet puts them.
            unsorted = any(plain(below.word) < heading for below in entries[index + 1 : _SAMPLE])
            if _SECOND_HEADING.match(plain(entry.line)) or (unsorted and all(titles[:index])):
                return index + 1
    return int(len(entries) > 1 and titles[0] and entries[0].word.istitle() and not entries[1].word.istitle())


def word_column(entries: list[ListedLine]) -> int:
    """Return the column that the first row of a table names as that of the words, from 1."""
    return find_header([entry.line for entry in entries[:_HEADER_WITHIN]])[1] or 1


def find_header(lines: list[str], name: str | None = None) -> tuple[int, int | None]:
    """Return the line and the column of the header `name`, or of a usual one that is not the first."""
    for number, _, cells in islice(_rows(lines, *_layout(lines[:_SAMPLE])), _HEADER_WITHIN):
        names = [plain(cell) for cell in cells]
        if name and plain(name) in names:
            return number, names.index(plain(name)) + 1
        if not name and sum(map(bool, cells)) > 1:
            at = next((at for at, cell in enumerate(names) if _HEADING.fullmatch(cell)), 0)
            if at and not re.fullmatch("WORDS?|MOTS?", names[at]):
                raise ValueError(f"{cells[at]!r}, on line {number}, may or may not head the words' column")
            return (number, at + 1) if at else (0, None)
    if name:
        raise ValueError(f"no column is headed {name!r}")
    return 0, None


def _layout(lines: list[str]) -> tuple[str, bool]:
    """Return the separator that most often comes first, and whether it makes the file a table."""
    rows = [_QUOTED.sub("x", line) for line in lines if line.strip() and not _COMMENT.match(line)]
    firsts = Counter(found[0] for row in rows if (found := _SEPARATOR.search(row)))
    delimiter, count = max(firsts.items(), key=lambda each: each[1], default=(",", 0))
    # Where a space ends every word, the commas are those of the definitions.
    parted = any(delimiter in row and len(row.split(delimiter)[0].split()) < 2 for row in rows[:_SAMPLE])
    even = len(rows) > 2 and len({row.count(delimiter) for row in rows}) == 1
    return delimiter, (parted or even) and 2 * count >= len(rows)


def _rows(lines: list[str], delimiter: str, table: bool) -> Iterator[tuple[int, int, list[str]]]:
    """Yield the first line, the last line and the cells of each row that holds something."""
    last = 0
    while (number := last + 1) <= len(lines):
        line, last = lines[number - 1], number
        if line.isalpha():
            yield number, last, [line]
        elif not _COMMENT.match(line) or (table and delimiter == ";" and re.match(r";+[^;\s]", line)):
            rest = map(lines.__getitem__, range(number - 1, len(lines)))
            reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                cells, last = next(reader), number + reader.line_num - 1
            except csv.Error:
                # No spreadsheet wrote this quote, so it joins nothing.
                cells = line.split(delimiter)
            if "".join(cells := [cell.strip() for cell in cells]).strip('\t,;"'):
                yield number, last, cells


def _first_word(cell: str) -> tuple[str, Shape]:
    """A list may mix its separators, so any of them ends the word."""
    first, *others = _SEPARATOR.split(cell, maxsplit=1)
    if first.startswith(tuple(_QUOTES)) and first.rstrip().endswith(tuple(_QUOTES)):
        first = first.strip(_QUOTES)
    match first.split(maxsplit=1):
        case [word, rest]:
            plainly = _DEFINITION.match(first, len(word)) or (word.isupper() and not rest.isupper())
            return word, Shape.DEFINITION if plainly else Shape.UNCLEAR
    return first.strip(), Shape.COLUMNS if any(others) else Shape.ALONE
