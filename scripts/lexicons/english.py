"""English: YAWL, and the newer words that SCOWL has."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from scripts.lexicons.labels import ALONE

# SCOWL's levels run from 10, the commonest words, to 95.
_ORDINARY = 60
_COMMON = 35
_RAREST = 95
# Below this length SCOWL is full of abbreviations.
_SHORTEST_FROM_SCOWL = 4


def words(yawl_module: str, scowl: Path) -> Iterator[str]:
    """Yield the words of both sources. The module is read as data, never run."""
    yield from ast.literal_eval(yawl_module.partition("wordList =")[2].strip())
    yield from (word for word in _scowl(scowl, _ORDINARY) if len(word) >= _SHORTEST_FROM_SCOWL)


def common_words(scowl: Path) -> Iterator[str]:
    """Yield the words that most speakers know."""
    return _scowl(scowl, _COMMON)


def rare_words(scowl: Path) -> Iterator[str]:
    """Yield all that SCOWL has in lower case. Its last levels are full of names and abbreviations."""
    return _scowl(scowl, _RAREST)


def labelled_words(accepted: Mapping[str, list[str]]) -> Iterator[str]:
    """Yield the forms of headwords, given by their label: `alone`, `noun` or `verb`."""
    for label, headwords in accepted.items():
        if label not in (ALONE, "noun", "verb"):
            raise ValueError(f"[{label}] is not a label of English words.")
        for headword in headwords:
            yield headword
            if label != ALONE:
                yield re.sub("(?<=[^aeiou])y$", "ie", re.sub("(s|x|z|ch|sh)$", r"\1e", headword)) + "s"
            if label == "verb":
                yield from (headword.removesuffix("e") + ending for ending in ("ed", "ing"))


def _scowl(folder: Path, level: int) -> Iterator[str]:
    for path in folder.glob("*-words.*"):
        if int(path.suffix[1:]) <= level:
            yield from filter(str.islower, path.read_text(encoding="utf-8").split())
