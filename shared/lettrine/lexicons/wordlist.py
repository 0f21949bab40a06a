"""A word list in memory, at about one byte a letter."""

import gzip
import hashlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Self

from lettrine.rules.letters import is_spelled

SHORTEST = 2
LONGEST = 15

_BLOCK = 1024


def is_playable(word: str) -> bool:
    """Tell whether `word` is spelled with tiles and fits on the board."""
    return SHORTEST <= len(word) <= LONGEST and is_spelled(word)


class WordList:
    """Upper-case words, held as their sorted text, cut into blocks that a look-up bisects."""

    def __init__(self, content: bytes) -> None:
        """Take a list in its stored form: upper case, sorted, each word ended by LF."""
        self.sha256 = hashlib.sha256(content).hexdigest()
        # With an LF in front, every word stands between two of them.
        text = self._text = "\n" + content.decode("ascii")
        self._count = content.count(b"\n")
        starts = [0]
        while starts[-1] < len(content):
            starts.append(text.index("\n", min(starts[-1] + _BLOCK, len(content))))
        self._blocks = [(start, end + 1) for start, end in pairwise(starts)]
        self._first_words = [text[start + 1 : text.index("\n", start + 1)] for start, _ in self._blocks]

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        """Make a list from words in any order. Raises `ValueError` for one that is not playable."""
        ordered = sorted(dict.fromkeys(words))
        for word in ordered:
            if not is_playable(word):
                raise ValueError(f"{word!r} is not {SHORTEST} to {LONGEST} of the letters A to Z")
        return cls("\n".join([*ordered, ""]).encode("ascii"))

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str) or "\n" in word:
            return False
        after = bisect_right(self._first_words, word)
        if not after:
            return False
        start, end = self._blocks[after - 1]
        return self._text.find(f"\n{word}\n", start, end) >= 0

    def __iter__(self) -> Iterator[str]:
        for start, end in self._blocks:
            yield from self._text[start:end].split()

    def __len__(self) -> int:
        return self._count

    def content(self) -> bytes:
        """Return the stored form, of which `sha256` is the hash."""
        return self._text[1:].encode("ascii")

    def compressed(self) -> bytes:
        """Return the stored form as gzip, with no date in it."""
        # Level 9 takes ten times as long on such repetitive text, to save under one per cent.
        return gzip.compress(self.content(), compresslevel=6, mtime=0)
