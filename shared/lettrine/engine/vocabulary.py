"""The parts of a lexicon that the lower levels know."""

import gzip
import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from lettrine.lexicons.builtin import shipped_file
from lettrine.lexicons.wordlist import WordList
from lettrine.rules.tiles import Language

Vocabulary = Literal["common", "studied", "whole"]
"""`studied` is the common words, and the short ones that club players learn by heart."""

COMMON_FILES: dict[Language, Path] = {
    "en": shipped_file("en-common"),
    "fr": Path(__file__).with_name("data") / "fr-common.txt.gz",
}
_LONGEST_STUDIED = 4
_FEWEST_KNOWN = 2000


def known_words(lexicon: WordList, language: Language, vocabulary: Vocabulary) -> Iterable[str]:
    """Return the words of `lexicon` in a vocabulary.

    A list with few common words is a child's, a specialist's or another language's. It is known whole.
    """
    if vocabulary == "whole":
        return lexicon
    listed = gzip.decompress(COMMON_FILES[language].read_bytes()).decode().split()
    common = {word for word in listed if word in lexicon}
    if len(common) < _FEWEST_KNOWN:
        return lexicon
    if vocabulary == "studied":
        common.update(word for word in lexicon if len(word) <= _LONGEST_STUDIED)
    return common


def graph_key(lexicon_sha256: str, language: Language, vocabulary: Vocabulary) -> str:
    """Return a name that changes whenever `known_words` would."""
    if vocabulary == "whole":
        return lexicon_sha256
    recipe = COMMON_FILES[language].read_bytes() + f"{_LONGEST_STUDIED} {_FEWEST_KNOWN}".encode()
    return f"{lexicon_sha256}-{vocabulary}-{hashlib.sha256(recipe).hexdigest()[:16]}"
