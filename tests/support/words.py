"""Real words for test players to play."""

from functools import cache
from pathlib import Path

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
def generator(language, longest=LONGEST):
    return _RememberingGenerator(word for word in lexicon(language) if len(word) <= longest)
