"""Reading a sheet that a club has pasted, or saved from a spreadsheet."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, product

from lettrine.formats.duplicate_sheet.layouts import WrittenRound, check_totals, written_rounds
from lettrine.formats.duplicate_sheet.replay import replay
from lettrine.formats.duplicate_sheet.rows import filled_lines, rows_of
from lettrine.formats.unreadable import Unreadable
from lettrine.rules.duplicate.events import SheetRound
from lettrine.rules.duplicate.variants import VARIANTS, VariantName
from lettrine.rules.tiles import TILE_SETS, Language

MAX_SHEET_BYTES = 64 * 1024
MAX_SHEET_ROUNDS = 100
MAX_SHEET_LINES = 500
"""Room for titles and notes. Empty lines do not count."""
MAX_SHEET_LINE = 1000
"""In characters. Tidying a line takes quadratic time if it is a long run of accents."""

_SAMPLE_LINES = 100
_GCG_OR_LOG = re.compile(r'\s*(>\S[^:]{0,200}:|#player[0-9]|(\[\s*)?\{\s*("|$))|.*"salt":')


def read_sheet(text: str, language: Language, variant: VariantName, joker: bool) -> tuple[SheetRound, ...]:
    """Return the rounds, of which there is at least one, or raise Unreadable.

    `language` chooses the tiles. Squares are French whatever it is.
    """
    if len(text) > MAX_SHEET_BYTES or len(text.encode(errors="replace")) > MAX_SHEET_BYTES:
        raise Unreadable(f"the sheet is too large: the limit is {MAX_SHEET_BYTES // 1024} KB")
    lines = filled_lines(text)
    if len(lines) > MAX_SHEET_LINES:
        raise Unreadable(f"a sheet has at most {MAX_SHEET_LINES} lines", list(lines)[MAX_SHEET_LINES])
    if long := next((number for number, line in lines.items() if len(line) > MAX_SHEET_LINE), None):
        raise Unreadable(f"a line has at most {MAX_SHEET_LINE:,} characters", long)
    rows = rows_of(lines)
    tops = [row for row in rows if row.has_top]
    if len(tops) > MAX_SHEET_ROUNDS:
        raise Unreadable(f"a sheet has at most {MAX_SHEET_ROUNDS} rounds", tops[MAX_SHEET_ROUNDS].line)
    written = written_rounds(rows)
    try:
        rounds = replay(written, TILE_SETS[language], variant, joker)
    except Unreadable as error:
        raise Unreadable(error.cause + _advice(written, language), error.line) from None
    check_totals(rows, written)
    return rounds


def looks_like_sheet(text: str) -> bool:
    """Tell a sheet, even an impossible one, from a GCG file or a log. Only its start is read."""
    sample = islice(filled_lines(text[:MAX_SHEET_BYTES]).items(), _SAMPLE_LINES)
    lines = {number: line[:MAX_SHEET_LINE] for number, line in sample}
    if any(map(_GCG_OR_LOG.match, lines.values())):
        return False
    return any(
        row.is_header or row.has_top or (row.number == 1 and 0 < len(row.words) <= 2)
        for row in rows_of(lines)
    )


def _advice(written: Sequence[WrittenRound], language: Language) -> str:
    """A sheet does not name its terms, so a sound one may have been read by the wrong ones."""
    for other in sorted(TILE_SETS, key=lambda each: each != language):
        fitting = []
        for variant, joker in product(VARIANTS, (False, True)):
            with suppress(Unreadable):
                replay(written, TILE_SETS[other], variant, joker)
                fitting.append(f"{variant} {'with' if joker else 'without'} joker")
        if fitting:
            tiles = "" if other == language else f", and the tiles of {other}"
            return f" (the whole sheet fits {' or '.join(fitting)}{tiles})"
    return ""
