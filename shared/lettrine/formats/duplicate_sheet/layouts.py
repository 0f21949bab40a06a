"""Finding the rounds among a sheet's rows, and pairing each rack with its top."""

import re
from collections.abc import Sequence

from msgspec import Struct

from lettrine.formats.duplicate_sheet.rows import Row
from lettrine.formats.unreadable import Unreadable
from lettrine.rules.board import SIZE
from lettrine.rules.letters import plain
from lettrine.rules.tiles import without

_TOTAL = re.compile(r"\b(total|cumul)\b", re.IGNORECASE)
_SHAPE = "a row has a rack, a word, a square such as H4, and a score"


class WrittenRound(Struct, frozen=True):
    """A round as the sheet spells it. In the clubs' layout, its rack and its top are on different lines."""

    rack_line: int
    rack: str
    top_line: int
    word: str
    square: str
    score: int


def written_rounds(rows: Sequence[Row]) -> list[WrittenRound]:
    """Raise Unreadable for a row that is missing or incomplete."""
    table = _table(rows)
    _check_numbers(table)
    is_staggered = not table[0].square and not table[0].score
    racks, tops = (table[:-1], table[1:]) if is_staggered else (table, table)
    if not tops:
        raise Unreadable(f"the rack {table[0].words[0]} has no top", table[0].line)
    for row in tops:
        _check_cells(row, has_rack=not is_staggered or row is not table[-1])
    return [
        WrittenRound(rack.line, rack.words[0], top.line, top.words[-1], top.square, top.score or 0)
        for rack, top in zip(racks, tops, strict=True)
    ]


def check_totals(rows: Sequence[Row], rounds: Sequence[WrittenRound]) -> None:
    """A total that differs from the tops above it shows that rows were lost."""
    for row in rows:
        if row.line > rounds[0].top_line and not row.has_top and _TOTAL.search(row.text):
            total = sum(each.score for each in rounds if each.top_line < row.line)
            digits = re.sub("[^0-9]", "", row.text)
            if digits and str(total) not in digits:
                raise Unreadable(f"this total is not that of the tops above it, which is {total}", row.line)


def _table(rows: Sequence[Row]) -> list[Row]:
    """Leave out the titles and notes, but nothing that may be a damaged round."""
    rows = [row for row in rows if row.words or row.square]
    whole = [row for row in rows if row.has_top]
    if not whole:
        if damaged := [row for row in rows if row.words and (row.square or row.number == 1)]:
            return damaged[:1]
        raise Unreadable(f"no round was found: {_SHAPE}", rows[0].line if rows else None)
    start, number = rows.index(whole[0]), whole[0].number
    above = rows[:start]
    earlier = _unnumbered_start(above, whole) if number is None else _numbered_start(above, number)
    return earlier + [row for row in rows[start:] if _is_meant_as_round(row, number is not None)]


def _numbered_start(above: Sequence[Row], number: int) -> list[Row]:
    """Return the rows among the titles above row `number`."""
    rows: list[Row] = []
    for row in reversed(above):
        if row.number == number - 1 or (row.square and number > 1):
            rows, number = [row, *rows], number - 1
    return rows


def _unnumbered_start(above: Sequence[Row], whole: Sequence[Row]) -> list[Row]:
    """Return the rows among the titles above the first whole row."""
    rows = [row for row in above[-1:] if row.square and len(row.words) == 2 and row.words[0].isupper()]
    if len(above) > len(rows):
        lone, first = above[-1 - len(rows)], (rows or whole)[0]
        if len(lone.words) == 1 and not (lone.number or lone.square or lone.score):
            # A word by itself is the first rack if the last row has none, or if the first top comes from it.
            top = plain(first.words[-1][: 2 * SIZE])
            own, other = (without(top, plain(row.words[0])) for row in (first, lone))
            if len(whole[-1].words) == 1 or len(other) < len(own):
                return [lone, *rows]
    return rows


def _is_meant_as_round(row: Row, is_numbered: bool) -> bool:
    if row.square:
        return True
    if _TOTAL.search(row.text):
        return False
    if is_numbered:
        return row.number is not None
    return len(row.words) <= 2 and (row.score is not None or row.words[0].isupper())


def _check_numbers(table: Sequence[Row]) -> None:
    for due, row in enumerate(table, 0 if table[0].number == 0 else 1):
        if row.number not in (None, due):
            raise Unreadable(f"this row is numbered {row.number}, where {due} should come", row.line)


def _check_cells(row: Row, has_rack: bool) -> None:
    if not row.square:
        cause = f"this row has no square: {_SHAPE}"
    elif row.score is None:
        cause = f"this row has no score: {_SHAPE}"
    elif len(row.words) > 2:
        cause = f"it is not clear which of {', '.join(row.words)} are the rack and the word: {_SHAPE}"
    elif len(row.words) < 1 + has_rack:
        cause = f"this row lacks its rack or its word: {_SHAPE}"
    elif len(row.words) > 1 + has_rack:
        cause = f"the rack {row.words[0]} has no top: in this layout, the last row has a top and no rack"
    else:
        return
    raise Unreadable(cause, row.line)
