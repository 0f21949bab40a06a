"""Deciding, entry by entry, what is a word."""

import re
from collections import defaultdict
from pathlib import Path

from lettrine.lexicons.drafts import MAX_LIST_BYTES, MAX_LIST_WORDS
from lettrine.lexicons.reader import entries as layout
from lettrine.lexicons.reader.entries import ListedLine, Shape
from lettrine.lexicons.reader.file import EmptyList, UnreadableList, lines_of, read_lines
from lettrine.lexicons.reader.report import Reading, Reason, Tally
from lettrine.lexicons.wordlist import LONGEST, SHORTEST, WordList
from lettrine.rules.letters import is_spelled, plain

# UTF-8 read as Windows-1252 turns ÊTRE into ÃŠTRE, and an old Mac's été is ŽtŽ: both would pass as words.
_GARBLED = re.compile("[\ufffdŽžŠš]|Ã[^\x00-\x7f]|Å[“’]|[a-z]Ï|^Ï[a-z]")
_SIGNS = {"[-\u2010-\u2015]": Reason.HYPHEN, "['’ʼ`´]": Reason.APOSTROPHE, r"\d": Reason.DIGIT}
# How club lists flag a word that is new, or in one lexicon only. Not `*`, which flags a non-word.
_MARKS = ("#", "$", "+")
_LONGEST_PHRASE, _SHORTEST_ROW, _MOST_REPEATS = 3, 6, 3
_REMEDY = "Put one word on each line, or give the words' column"


def read_words(path: Path, column: int | str | None = None) -> Reading:
    """Read a list, or a table's `column`, by its number from 1 or its header. Raise `UnreadableList`."""
    return _reading_of(read_lines(path), str(path), column, f"{_REMEDY} to `lexicon add` with --column.")


def read_upload(data: bytes, name: str, column: int | str | None = None) -> Reading:
    """Read as `read_words` does, within lower limits. Its errors call the file `name`."""
    return _reading_of(lines_of(data, name, MAX_LIST_BYTES, MAX_LIST_WORDS), name, column, f"{_REMEDY}.")


def column_named(text: str | None) -> int | str | None:
    """Return what somebody typed as a column's number, or else as its header."""
    if text is None or not re.fullmatch(r"-?[0-9]{0,9}", text):
        return text
    if not text.isdigit() or not int(text):
        raise UnreadableList("A column is a header, or a number from 1.")
    return int(text)


def _reading_of(lines: list[str], name: str, column: int | str | None, remedy: str) -> Reading:
    header = 0
    try:
        if not isinstance(column, int):
            header, column = layout.find_header(lines, column)
        entries = list(layout.read_entries(lines, column))
    except ValueError as error:
        raise UnreadableList(f"The layout of {name} is unclear: {error}. {remedy}") from None
    rows = [entry for entry in entries if entry.shape is not Shape.IN_A_CELL]
    top = rows[: layout.heading_count(rows)]
    header = header or (top[-1].number if top else 0)
    # A spreadsheet's last row, unless the other words have a capital too.
    totalled = rows and rows[-1].word == "Total" and not rows[len(rows) // 2].word.istitle()
    spaced = sum(row.shape in (Shape.DEFINITION, Shape.UNCLEAR) for row in rows[len(top) :])
    mostly_defined = 3 * spaced > 2 * (len(rows) - len(top))

    words: list[str] = []
    skipped: defaultdict[Reason, Tally] = defaultdict(Tally)
    defined = Tally()
    for entry in entries:
        word = plain(entry.word[:-1] if entry.word.endswith(_MARKS) else entry.word)
        heading = entry.number <= header or (totalled and entry is rows[-1])
        if reason := Reason.HEADING if heading else _fault(entry, word, mostly_defined, column):
            skipped[reason].note(entry.number, entry.line)
            continue
        words.append(word)
        if entry.shape is not Shape.ALONE and not column:
            defined.note(entry.number, entry.line)
    word_list = WordList.of(words)
    reading = Reading(word_list, dict(skipped), defined, repeats=len(words) - len(word_list))
    cause = " ".join(reading.report()) or "It is empty, or has only blank lines and comments."
    if not words:
        kind = UnreadableList if entries else EmptyList
        raise kind(f"{name} holds no playable word. {cause}" + f" {remedy}" * bool(rows))
    # A first column of a few words, over and over, holds labels such as "noun".
    labels = 2 * defined.count > len(words) and reading.repeats > _MOST_REPEATS * len(word_list)
    if labels or 2 * len(words) < sum(row.number > header for row in rows):
        raise UnreadableList(f"Most lines of {name} would be left out. {cause} {remedy}")
    return reading


def _fault(entry: ListedLine, word: str, mostly_defined: bool, column: int | None) -> Reason | None:
    if entry.shape is Shape.IN_A_CELL:
        return Reason.IN_A_CELL
    if entry.shape is not Shape.ALONE:
        row = re.split(r"[\s,;:|]+", plain(entry.line[:200]))
        # No definition is in alphabetical order: that is a list laid out across the page.
        across = (
            len(row) >= _SHORTEST_ROW and row[:-1] == sorted(row[:-1]) and all(map(str.isalpha, row[:-1]))
        )
        short = entry.shape is Shape.UNCLEAR and len(row) <= _LONGEST_PHRASE and not mostly_defined
        if entry.shape is Shape.PHRASE or short or (across and not column):
            return Reason.PHRASE
    if not entry.word.isascii() and _GARBLED.search(entry.word):
        return Reason.GARBLED
    if word and not is_spelled(word):
        return next((reason for sign, reason in _SIGNS.items() if re.search(sign, word)), Reason.OTHER_SIGN)
    return Reason.TOO_SHORT if len(word) < SHORTEST else Reason.TOO_LONG if len(word) > LONGEST else None
