"""Tables for spreadsheets, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from lettrine.rules.tiles import Language

Cell = str | int | float

# Also after a separator, since a spreadsheet that expects the other one starts a cell there.
_FORMULA = re.compile(r"(?:^|(?<=[,;\t]))(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def write_csv(rows: Iterable[Sequence[Cell]], dialect: Language) -> bytes:
    """French spreadsheets expect semicolons and decimal commas. Excel needs the byte order mark."""

    def written(cell: Cell) -> str | int:
        if isinstance(cell, float):
            return f"{cell:.2f}".replace(".", "," if dialect == "fr" else ".")
        return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell

    text = io.StringIO()
    csv.writer(text, delimiter=";" if dialect == "fr" else ",").writerows(map(written, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")
