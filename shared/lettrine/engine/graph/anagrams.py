"""Building the anagram index, whose layout is in `kernels/anagrams.py`."""

from collections.abc import Iterable
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from lettrine.engine.kernels.anagrams import COMPLETIONS_AT, ITSELF, KEYS, RECORD, WORD_BITS, stamp
from lettrine.engine.kernels.nodes import SYMBOL
from lettrine.lexicons.wordlist import LONGEST

_MOST_COMPLETIONS = 1 << 22
_COMPLETIONS_A_WORD = 16


def build_anagrams(words: Iterable[str]) -> NDArray[np.int64]:
    """Return the index of `words`, as the cache keeps it. Kernels view it as `Anagrams`."""
    spelled = np.fromiter(words, f"S{LONGEST}").view(np.uint8).reshape(-1, LONGEST) & SYMBOL
    keys = np.zeros(len(spelled), np.int64)
    for column in spelled.T:
        keys += KEYS[column]
    places = 2 << len(keys).bit_length()

    is_word = np.zeros(WORD_BITS, np.bool_)
    is_word[keys % WORD_BITS] = True
    bits = np.packbits(is_word, bitorder="little").view("<i4")

    completions = np.zeros(min(_MOST_COMPLETIONS, _COMPLETIONS_A_WORD * places), np.int32)
    completions[keys % len(completions)] = ITSELF
    for symbol in range(1, 27):
        completions[(keys[(spelled == symbol).any(axis=1)] - KEYS[symbol]) % len(completions)] |= 1 << symbol

    order = np.argsort(keys % places, kind="stable")
    # One start more than is needed makes the index a whole number of 64-bit integers.
    starts = np.searchsorted(keys[order] % places, np.arange(places + 2))
    starts = COMPLETIONS_AT + len(completions) + len(starts) + RECORD * starts
    stamps = cast(Any, stamp).py_func(keys, np.count_nonzero(spelled, axis=1)).astype(np.uint8)
    records = np.column_stack([stamps, spelled])[order].view("<i4").ravel()
    sizes = np.array([len(completions), places])
    return np.concatenate([sizes, bits, completions, starts, records], dtype=np.int32).view(np.int64)
