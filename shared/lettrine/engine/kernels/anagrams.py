"""The anagram index: which words a set of letters spells, and which letter it lacks to spell one.

A set's key is the sum of its letters' KEYS, so order does not matter and sets add up. The index is
one array of integers, in five parts:

- the sizes of the third and the fourth, which are powers of two;
- by key, a bit that is set for a word: the commonest question fits in the processor's cache;
- by key, the *completions*: ITSELF if the set is a word, and a bit for each letter that makes it one.
  Sets may share a place, so a bit can be set in vain, but none is ever missing;
- by key, where its words start, and then where the last ones end;
- the words, of RECORD integers each: a byte that holds `stamp`, and then a byte a letter.
"""

import numpy as np
from numpy.typing import NDArray

from lettrine.engine.kernels.compiling import part
from lettrine.engine.kernels.nodes import SYMBOL

Anagrams = NDArray[np.int32]

HEADER = 2
WORD_BITS = 1 << 22
COMPLETIONS_AT = HEADER + WORD_BITS // 32
RECORD = 4
ITSELF = 1
KEYS = np.array([0, *[pow(48_271, 7 * symbol, (1 << 58) - 27) for symbol in range(1, 32)]], np.int64)
"""By symbol. A blank adds nothing."""


@part
def may_be_word(anagrams: Anagrams, key: int) -> int:
    """Return ITSELF or 0."""
    found: int = anagrams[HEADER + (key & WORD_BITS - 1) // 32] >> (key & 31) & ITSELF
    return found


@part
def completions(anagrams: Anagrams, key: int) -> int:
    found: int = anagrams[np.uint64(COMPLETIONS_AT + (key & anagrams[0] - 1))]
    return found


@part
def words_of(anagrams: Anagrams, key: int) -> tuple[int, int]:
    """Return where the words of a key start and end, among a few others."""
    at = COMPLETIONS_AT + anagrams[0] + (key & anagrams[1] - 1)
    return anagrams[at], anagrams[at + 1]


@part
def stamp(key: int, length: int) -> int:
    """A word's length, and a little more of its key."""
    return key >> 32 & 0xF0 | length


@part
def letter_at(anagrams: Anagrams, word: int, nth: int) -> int:
    found: int = anagrams[np.uint64(word + (nth + 1 >> 2))] >> 8 * (nth + 1 & 3) & SYMBOL
    return found
