"""An engine for each lexicon."""

import re
import threading
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Self

import numpy as np

from lettrine.engine.graph.anagrams import build_anagrams
from lettrine.engine.graph.cache import cached_graph
from lettrine.engine.kernels.anagrams import Anagrams
from lettrine.engine.kernels.nodes import Graph
from lettrine.engine.vocabulary import Vocabulary, graph_key, known_words
from lettrine.lexicons.store import LexiconStore
from lettrine.lexicons.wordlist import WordList
from lettrine.rules.tiles import Language

_MOST_OPEN = 8


class Engine:
    """One lexicon's graphs, each mapped from `folder`, or built there, when first needed.

    Threads may share an engine. `words` is called only to build.
    """

    def __init__(self, folder: Path, sha256: str, language: Language, words: Callable[[], WordList]) -> None:
        self.language: Language = language
        self._folder = folder
        self._sha256 = sha256
        self._words = words
        self._graphs: dict[Vocabulary, Graph] = {}
        self._anagrams: dict[Vocabulary, Anagrams] = {}

    @classmethod
    def of_words(cls, folder: Path, words: WordList, language: Language) -> Self:
        return cls(folder, words.sha256, language, lambda: words)

    def graph(self, vocabulary: Vocabulary = "whole") -> Graph:
        """Raises `LookupError` if the graph must be built and the word list is missing."""
        if vocabulary not in self._graphs:
            self._graphs[vocabulary] = cached_graph(
                self._folder,
                graph_key(self._sha256, self.language, vocabulary),
                lambda: known_words(self._words(), self.language, vocabulary),
            )
        return self._graphs[vocabulary]

    def anagrams(self, vocabulary: Vocabulary = "whole") -> Anagrams:
        """Return the index that the search for the best move reads. It raises as `graph` does."""
        if vocabulary not in self._anagrams:
            self._anagrams[vocabulary] = cached_graph(
                self._folder,
                f"{graph_key(self._sha256, self.language, vocabulary)}-anagrams",
                lambda: known_words(self._words(), self.language, vocabulary),
                build_anagrams,
            ).view(np.int32)
        return self._anagrams[vocabulary]


class Engines:
    """The engines of a data folder's lexicons. The last few used stay open. Threads may share it."""

    def __init__(self, data_dir: Path, graphs: Path | None = None) -> None:
        self._store = LexiconStore(data_dir)
        self._folder = graphs or data_dir / "graphs"
        self._lock = threading.Lock()
        self._open = lru_cache(_MOST_OPEN)(self._new)

    def of(self, lexicon_sha256: str, language: Language) -> Engine:
        """Return at once: nothing is read before the engine is used."""
        if not re.fullmatch("[0-9a-f]{64}", lexicon_sha256):
            raise LookupError(f"{lexicon_sha256!r} is not the hash of a word list.")
        with self._lock:
            return self._open(lexicon_sha256, language)

    def _new(self, sha256: str, language: Language) -> Engine:
        return Engine(self._folder, sha256, language, partial(self._store.words, sha256))
