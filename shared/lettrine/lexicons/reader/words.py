"""Deciding, entry by entry, what is a word."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from lettrine.lexicons.reader.entries import ListedLine, Shape, heading_count, read_entries, word_column
from lettrine.lexicons.reader.file import UnreadableList, read_lines
from lettrine.lexicons.reader.report import Reading, Reason, Tally
from lettrine.lexicons.wordlist import LONGEST, SHORTEST, WordList
from lettrine.rules.letters import is_spelled, plain

# UTF-8 read as Windows-1252 turns ÊTRE into ÃŠTRE, and an old Mac's été is ŽtŽ: both would pass as words.
_GARBLED = re.compile("[\ufffdŽžŠš]|Ã[^\x00-\x7f]|Å[“’]")
_SIGNS = (
    (re.compile("[-\u2010-\u2015]"), Reason.HYPHEN),
    (re.compile("['’ʼ`´]"), Reason.APOSTROPHE),
    (re.compile(r"\d"), Reason.DIGIT),
)
# How club lists flag a word that is new, or in one lexicon only. Not `*`, which flags a non-word.
_MARKS = ("#", "$", "+")
_GAPS = re.compile(r"[\s,;:|]+")
_LONGEST_PHRASE = 3
_SHORTEST_ROW = 6
_ROW_SAMPLE = 200


def read_words(path: Path) -> Reading:
    """Read a list of one word a line. Raises `UnreadableList` unless it gives at least one word."""
    skipped: defaultdict[Reason, Tally] = defaultdict(Tally)
    entries: list[ListedLine] = []
    for entry in read_entries(read_lines(path)):
        if entry.shape is Shape.IN_A_CELL:
            skipped[Reason.IN_A_CELL].note(entry.number, entry.line)
        else:
            entries.append(entry)
    if (column := word_column(entries)) > 1:
        raise UnreadableList(
            f"The header of {path} puts the words in column {column}: move them to the first."
        )
    headings = heading_count(entries)
    shapes = Counter(entry.shape for entry in entries[headings:])
    words: list[str] = []
    defined = Tally()
    for index, entry in enumerate(entries):
        word = plain(entry.word[:-1] if entry.word.endswith(_MARKS) else entry.word)
        if reason := Reason.HEADING if index < headings else _fault(entry, word, shapes):
            skipped[reason].note(entry.number, entry.line)
            continue
        words.append(word)
        if entry.shape is not Shape.ALONE:
            defined.note(entry.number, entry.line)
    word_list = WordList.of(words)
    reading = Reading(word_list, dict(skipped), defined, repeats=len(words) - len(word_list))
    if not words:
        cause = " ".join(reading.report()) or "It is empty, or has only blank lines and comments."
        raise UnreadableList(f"{path} holds no playable word. {cause}")
    return reading


def _fault(entry: ListedLine, word: str, shapes: Counter[Shape]) -> Reason | None:
    if entry.shape is not Shape.ALONE and (_is_phrase(entry, shapes) or _is_row_of_words(entry.line)):
        return Reason.PHRASE
    if not entry.word.isascii() and _GARBLED.search(entry.word):
        return Reason.GARBLED
    if not is_spelled(word):
        return next((reason for sign, reason in _SIGNS if sign.search(word)), Reason.OTHER_SIGN)
    if len(word) < SHORTEST:
        return Reason.TOO_SHORT
    return Reason.TOO_LONG if len(word) > LONGEST else None


def _is_phrase(entry: ListedLine, shapes: Counter[Shape]) -> bool:
    """Tell "pomme de terre" from "pomme fruit rond" by the company that it keeps, then by its length."""
    if entry.shape is not Shape.UNCLEAR:
        return entry.shape is Shape.PHRASE
    spaced = shapes[Shape.UNCLEAR] + shapes[Shape.DEFINITION]
    if spaced > 2 * (shapes.total() - spaced):
        return False
    if shapes[Shape.COLUMNS] > shapes[Shape.ALONE] and re.search("[\t,;]", entry.line):
        return True
    return len(entry.line.split(maxsplit=_LONGEST_PHRASE)) <= _LONGEST_PHRASE


def _is_row_of_words(line: str) -> bool:
    """Recognise a list laid out across the page: no definition is in alphabetical order."""
    row = _GAPS.split(plain(line[:_ROW_SAMPLE]))
    if len(line) > _ROW_SAMPLE:
        row.pop()
    in_order = len(row) >= _SHORTEST_ROW and row == sorted(row)
    return in_order and all(map(str.isalpha, row))
