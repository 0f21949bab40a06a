"""English: YAWL, and the newer words that SCOWL has."""

import ast
from collections.abc import Iterator
from pathlib import Path

# SCOWL's levels run from 10, the commonest words, to 95.
_ORDINARY = 60
_COMMON = 35
# Below this length SCOWL is full of abbreviations.
_SHORTEST_FROM_SCOWL = 4


def words(yawl_module: str, scowl: Path) -> Iterator[str]:
    """Yield the words of both sources. The module is read as data, never run."""
    yield from ast.literal_eval(yawl_module.partition("wordList =")[2].strip())
    yield from (word for word in _scowl(scowl, _ORDINARY) if len(word) >= _SHORTEST_FROM_SCOWL)


def common_words(scowl: Path) -> Iterator[str]:
    """Yield the words that most speakers know."""
    return _scowl(scowl, _COMMON)


def _scowl(folder: Path, level: int) -> Iterator[str]:
    for path in folder.glob("*-words.*"):
        if int(path.suffix[1:]) <= level:
            yield from filter(str.islower, path.read_text(encoding="utf-8").split())
