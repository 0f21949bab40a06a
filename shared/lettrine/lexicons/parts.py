"""A list cut into parts, each small enough to be one message or one row.

A part is a fixed stretch of the list's text, gzipped by itself. So parts from any senders fit together,
whatever compressed them, and joined they are a gzip file of the whole list.
"""

import gzip
import zlib

from lettrine.lexicons.wordlist import WordList

PART_BYTES = 2**19
"""Before compression, which leaves about a quarter."""


def count_parts(content: bytes) -> int:
    return max(1, -(-len(content) // PART_BYTES))


def part_of(content: bytes, number: int) -> bytes:
    return gzip.compress(content[number * PART_BYTES : (number + 1) * PART_BYTES], compresslevel=6, mtime=0)


def unpacked(compressed: bytes, sha256: str) -> WordList:
    """Raise LookupError unless this is the list with that hash."""
    damaged = LookupError(f"The word list {sha256} is damaged: add the same list again.")
    try:
        words = WordList(gzip.decompress(compressed))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError) as error:
        raise damaged from error
    if words.sha256 != sha256:
        raise damaged
    return words
