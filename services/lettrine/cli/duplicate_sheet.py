"""Reading a duplicate sheet from a file. It names no variant, so it is read by the first that fits."""

from itertools import product

from msgspec import Struct

from lettrine.formats.duplicate_sheet.layouts import written_rounds
from lettrine.formats.duplicate_sheet.read import MAX_SHEET_BYTES, looks_like_sheet, read_sheet
from lettrine.formats.duplicate_sheet.rows import filled_lines, rows_of
from lettrine.formats.text import decode
from lettrine.formats.unreadable import Unreadable
from lettrine.rules.duplicate.events import SheetRound
from lettrine.rules.duplicate.variants import VARIANTS, VariantName
from lettrine.rules.tiles import Language

_MOST_DECODED = 5 * MAX_SHEET_BYTES
"""In any encoding, this is more than a sheet may hold."""


class SheetFlags(Struct, frozen=True):
    """None leaves it to the sheet."""

    language: Language = "fr"
    variant: VariantName | None = None
    joker: bool | None = None


class DuplicateSheet(Struct, frozen=True):
    language: Language
    variant: VariantName
    joker: bool
    rounds: tuple[SheetRound, ...]


class ImpossibleSheet(Unreadable):
    """The rows can be read, but no game could have had them."""


def is_duplicate_sheet(data: bytes) -> bool:
    return looks_like_sheet(decode(data[:_MOST_DECODED]))


def read_duplicate_sheet(data: bytes, flags: SheetFlags) -> DuplicateSheet:
    """If no terms fit, raise the fault of those that fit the longest."""
    text, errors = decode(data[:_MOST_DECODED]), []
    variants = [flags.variant] if flags.variant else VARIANTS
    for joker, variant in product((False, True) if flags.joker is None else [flags.joker], variants):
        try:
            rounds = read_sheet(text, flags.language, variant, joker)
        except Unreadable as error:
            errors.append(error)
        else:
            return DuplicateSheet(flags.language, variant, joker, rounds)
    latest = max(errors, key=lambda error: error.line or 0)
    raise ImpossibleSheet(latest.cause, latest.line) if latest.line and _has_whole_rows(text) else latest


def terms_in_words(language: Language, variant: VariantName, joker: bool) -> str:
    return f"{'French' if language == 'fr' else 'English'} tiles, {variant}{', joker' * joker}"


def _has_whole_rows(text: str) -> bool:
    try:
        written_rounds(rows_of(filled_lines(text)))
    except Unreadable:
        return False
    return True
