"""Making a list from a base, words to add and words to remove, and saying what was done.

Run as a module, it reads an `Upload` on its input and writes a `Draft`, or the cause of a failure.
"""

import os
import re
import sys
from collections.abc import Iterable
from gzip import decompress

import msgspec

from lettrine.lexicons.drafts import (
    MAX_LIST_WORDS,
    MAX_STORED_BYTES,
    Changes,
    Draft,
    Example,
    ReadWords,
    Skipped,
    Upload,
)
from lettrine.lexicons.reader import Reading, UnreadableList
from lettrine.lexicons.reader.report import sample_of
from lettrine.lexicons.reader.words import column_named, read_upload
from lettrine.lexicons.wordlist import WordList
from lettrine.rules.letters import plain

NICENESS = 15


def combined(base: Iterable[str], added: Iterable[str], removed: Iterable[str]) -> WordList:
    unwanted = set(removed)
    return WordList.of(word for words in (base, added) for word in words if word not in unwanted)


def draft_of(upload: Upload) -> Draft:
    """Raise `UnreadableList` if it gives no list."""
    base = WordList(decompress(upload.base) if upload.base else b"")
    only_removes = upload.base and upload.remove.strip() and not upload.file.strip()
    read = None if only_removes else read_upload(upload.file, "the file", column_named(upload.column))
    # Sorted and in lower case, so that the reader takes neither MOT for a header nor Total for a last row.
    typed = "\n".join(sorted(re.findall(r"[^\s,;]+", upload.remove.lower()), key=plain))
    unwanted = read_upload(typed.encode(), "the list of words to remove") if typed else None
    words = combined(base, read.words if read else (), unwanted.words if unwanted else ())
    if not words:
        raise UnreadableList("Every word would be removed.")
    if len(words) > MAX_LIST_WORDS:
        raise UnreadableList(f"The list would have {len(words):,} words: the limit is {MAX_LIST_WORDS:,}.")
    if len(compressed := words.compressed()) > MAX_STORED_BYTES:
        raise UnreadableList(
            f"The list is too large or too irregular: the limit is {MAX_STORED_BYTES // 2**20} MiB as gzip, "
            "which is twice the built-in French one."
        )
    removed = sum(word in base for word in unwanted.words) if unwanted else 0
    changes = Changes(_described(read), _described(unwanted), len(words) - len(base) + removed, removed)
    return Draft(compressed, words.sha256, len(words), changes)


def _described(reading: Reading | None) -> ReadWords | None:
    if reading is None:
        return None
    skipped = [
        Skipped(reason.name.lower(), tally.count, [Example(*each) for each in tally.examples])
        for reason, tally in reading.skipped.items()
    ]
    words = reading.words
    return ReadWords(
        len(words), sample_of(words), skipped, reading.defined.count, reading.repeats, reading.report()
    )


if __name__ == "__main__":
    os.nice(NICENESS)
    try:
        answer: Draft | str = draft_of(msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Upload))
    except UnreadableList as error:
        answer = str(error)[0].upper() + str(error)[1:]
    sys.stdout.buffer.write(msgspec.msgpack.encode(answer))
