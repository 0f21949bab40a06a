"""Real words for test players to play."""

from functools import cache
from pathlib import Path

from lettrine.lexicons.builtin import earlier
from lettrine.lexicons.store import LexiconStore
from tests.support.plain_moves import PlainGenerator

LONGEST = 6


class _RememberingGenerator(PlainGenerator):
    """Many tests play from the same seed, and so meet the same positions."""

    def __init__(self, words):
        super().__init__(words)
        self._best = cache(super().best)

    def best(self, board, rack, language="en", seven_tile_bonus=0):
        return self._best(tuple(board), rack, language, seven_tile_bonus)


@cache
def lexicon(language):
    store = LexiconStore(Path("no-such-folder"))
    return store.words(store.find(language).sha256)


@cache
def _earlier_lists(language):
    store = LexiconStore(Path("no-such-folder"))
    return [store.words(sha256) for sha256, name in earlier().items() if name == language]


@cache
def generator(language, longest=LONGEST):
    """Play only the words that every version of the list has.

    A release's games accept them, and a seeded game stays the same when the list grows.
    """
    short = (word for word in lexicon(language) if len(word) <= longest)
    return _RememberingGenerator(
        word for word in short if all(word in words for words in _earlier_lists(language))
    )
