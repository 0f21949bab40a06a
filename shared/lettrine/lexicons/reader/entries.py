"""The layout of a list: which lines count, where the word ends, and what is only a heading."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from lettrine.rules.letters import plain

_COMMENT = ("#", "//", ";", "%", "-- ", '"#')
_EMPTY_ROW = ' \t,;"'
_SEPARATOR = re.compile(r"[\t,;:|]")
_QUOTED = re.compile(r"""["“«'‘]([^"“”«»]*?)["”»'’](?=[\s,;:|]|$)(.*)""")
_OPEN_CELL = re.compile(r'[\t,;]"[^"]*$')
_LONGEST_CELL = 50
# What starts a definition and seldom goes on with a phrase: a gap, a sign, "n.", an article.
_DEFINITION = re.compile(r"\s+(?:\s|[\W\d]|\w+\.|(?:an?|the|to|une?|les?|la)\s|l['’])")
_HEADINGS = {
    *("WORD", "WORDS", "HEADWORD", "ENTRY", "TERM", "LEMMA", "SPELLING", "WORDLIST", "WORD LIST"),
    *("MOT", "MOTS", "ENTREE", "TERME", "LEMME", "FORME", "ORTHO", "GRAPHIE"),
}
_SECOND_HEADINGS = ("DEFINITION", "MEANING", "SENS", "SCORE", "POINTS", "FREQ")
_HEADER_WITHIN = 5
_WIDEST_TABLE = 100


class Shape(Enum):
    """What follows the first word of a line."""

    ALONE = auto()
    COLUMNS = auto()
    DEFINITION = auto()  # after a space, and plainly so
    UNCLEAR = auto()  # after a space: the line may be a phrase
    PHRASE = auto()  # more words inside the same quotes
    IN_A_CELL = auto()  # no word: the line goes on with a quoted cell


_SPACED = (Shape.DEFINITION, Shape.UNCLEAR)


class ListedLine(NamedTuple):
    """A line that is neither blank nor a comment."""

    number: int
    line: str
    word: str
    shape: Shape


Entry = ListedLine
"""Its former name."""


def read_entries(lines: list[str]) -> Iterator[ListedLine]:
    """Yield the entries among `lines`, numbered from 1."""
    cell_end = 0
    for number, line in enumerate(map(str.strip, lines), 1):
        if number <= cell_end:
            yield ListedLine(number, line, "", Shape.IN_A_CELL)
        elif line.isalpha():
            yield ListedLine(number, line, line, Shape.ALONE)
        elif line.strip(_EMPTY_ROW) and not line.startswith(_COMMENT):
            yield ListedLine(number, line, *_first_word(line))
            cell_end = _end_of_row(lines, number)


def heading_count(entries: list[ListedLine]) -> int:
    """Return how many of the first entries are a title or a header row."""
    for index, entry in enumerate(entries[:_HEADER_WITHIN]):
        heading, second = _headings(entry)
        if heading not in _HEADINGS:
            continue
        if second.startswith(_SECOND_HEADINGS):
            return index + 1
        # WORD and MOT are words too: among other words, or where the alphabet puts them.
        on_top = all(above.shape in _SPACED for above in entries[:index])
        if on_top and any(plain(below.word) < heading for below in entries[index + 1 : index + 100]):
            return index + 1
    return int(len(entries) > 1 and _is_title(*entries[:2]))


def word_column(entries: list[ListedLine]) -> int:
    """Return the column that the first row of a table names as that of the words, from 1."""
    row = next((entry.line for entry in entries[:_HEADER_WITHIN] if entry.shape is Shape.COLUMNS), "")
    cells = (plain(cell.strip(_EMPTY_ROW)) for cell in _SEPARATOR.split(row, maxsplit=_WIDEST_TABLE))
    return next((column for column, cell in enumerate(cells, 1) if cell in _HEADINGS), 1)


def _first_word(line: str) -> tuple[str, Shape]:
    if quoted := _QUOTED.match(line):
        inside, after = quoted[1].strip(), quoted[2].strip(_EMPTY_ROW)
        if after:
            return inside, Shape.PHRASE if len(inside.split()) > 1 else Shape.COLUMNS
        line = inside
    cell, *others = _SEPARATOR.split(line, maxsplit=1)
    cell = cell.strip()
    match cell.split(maxsplit=1):
        case [word, rest]:
            plainly = _DEFINITION.match(cell, len(word)) or (word.isupper() and not rest.isupper())
            return word, Shape.DEFINITION if plainly else Shape.UNCLEAR
        case _:
            return cell, Shape.COLUMNS if others and others[0].strip(_EMPTY_ROW) else Shape.ALONE


def _end_of_row(lines: list[str], number: int) -> int:
    """Return the last line of the row that starts on line `number`: a quoted cell may hold line breaks."""
    line = lines[number - 1]
    if line.count('"') % 2 and _OPEN_CELL.search(line.replace('""', "")):
        for last, following in enumerate(lines[number : number + _LONGEST_CELL], number + 1):
            if following.count('"') % 2:
                return last if re.search(r'"(?:[\t,;]|\s*$)', following) else number
    return number


def _headings(entry: ListedLine) -> tuple[str, str]:
    """Return the first two cells of a line, spelled as headings are listed."""
    line = plain(entry.line)
    cells = [cell.strip(_EMPTY_ROW) for cell in _SEPARATOR.split(line, maxsplit=2)]
    if len(words := line.split(maxsplit=2)) == 2 and words[1] in _SECOND_HEADINGS:
        cells = [word.strip(_EMPTY_ROW) for word in words]
    return cells[0], "".join(cells[1:2])


def _is_title(first: ListedLine, second: ListedLine) -> bool:
    return first.shape in _SPACED and first.word.istitle() and not second.word.istitle()
