"""Real words for test players to play."""

from functools import cache
from pathlib import Path

from lettrine.lexicons.store import LexiconStore
from tests.support.plain_moves import PlainGenerator

LONGEST = 6


@cache
def lexicon(language):
    store = LexiconStore(Path("no-such-folder"))
    return store.words(store.find(language).sha256)


@cache
def generator(language, longest=LONGEST):
    return PlainGenerator(word for word in lexicon(language) if len(word) <= longest)
