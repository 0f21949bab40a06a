"""The move generator, for the audit of a room. Only that audit pays for importing it."""

from collections.abc import Callable
from functools import cache

import platformdirs

from lettrine.audit.room_dealing import Finder
from lettrine.engine.graph.cache import keep_newest
from lettrine.engine.library import Engine
from lettrine.engine.tops import best_duplicate_moves
from lettrine.lexicons.wordlist import WordList
from lettrine.rules.tiles import Language

_GRAPHS_KEPT = 8


def top_finder(with_hash: Callable[[str], WordList | None]) -> Finder:
    """Graphs go in this user's cache, since the data folder may be a server's, and only ours to read."""
    folder = platformdirs.user_cache_path("lettrine", appauthor=False) / "graphs"
    keep_newest(folder, _GRAPHS_KEPT)

    @cache
    def engine_of(sha256: str, language: Language) -> Engine:
        if (words := with_hash(sha256)) is None:
            raise LookupError(f"no word list has the hash {sha256}")
        return Engine.of_words(folder, words, language)

    return lambda asked: best_duplicate_moves(engine_of(asked.lexicon_sha256, asked.language), asked)
