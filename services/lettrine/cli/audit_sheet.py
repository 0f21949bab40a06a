"""The audit of a duplicate sheet, which can only show that the sheet agrees with itself."""

from collections.abc import Container, Iterator

from lettrine.audit.report import Check, Fault, Report, Unchecked
from lettrine.cli.duplicate_sheet import (
    DuplicateSheet,
    ImpossibleSheet,
    SheetFlags,
    read_duplicate_sheet,
    terms_in_words,
)
from lettrine.rules.board import EMPTY_BOARD, with_tiles
from lettrine.rules.placement import words_made

_UNCHECKED = (
    Unchecked("draws", "a sheet holds no seed"),
    Unchecked("words", "a sheet names no word list"),
    Unchecked("tops", "a sheet's tops are taken as given"),
)


def audit_duplicate_sheet(
    data: bytes, flags: SheetFlags, words: Container[str] | None
) -> tuple[Report, tuple[str, ...]]:
    """Return the report and its warnings. Reading a sheet is what checks it."""
    try:
        sheet = read_duplicate_sheet(data, flags)
    except ImpossibleSheet as error:
        fault = Fault(
            None, "sheet", "racks, moves and scores that a game could have", error.cause, error.line
        )
        return Report("failed", (), _UNCHECKED, fault, from_sheet=True), ()
    checked: tuple[Check, ...] = ("racks", "placements", "scores")
    report = Report("incomplete", checked, _UNCHECKED, events=len(sheet.rounds), from_sheet=True)
    return report, tuple(_warnings(sheet, words))


def _warnings(sheet: DuplicateSheet, words: Container[str] | None) -> Iterator[str]:
    total = sum(each.top.score for each in sheet.rounds)
    terms = terms_in_words(sheet.language, sheet.variant, sheet.joker)
    yield f"Read as {terms}. Rounds: {len(sheet.rounds)}. Total of the tops: {total}."
    if words is not None:
        # A club's lexicon is often larger than the list at hand, so this is no fault.
        board, made = EMPTY_BOARD, []
        for each in sheet.rounds:
            made += [word.text.upper() for word in words_made(board, each.top.tiles)]
            board = with_tiles(board, each.top.tiles)
        if lacking := [word for word in dict.fromkeys(made) if word not in words]:
            yield f"The list of --words lacks {', '.join(lacking)}."
