"""The puzzles that a new server starts with. `python -m scripts.make_puzzles` finds them, by self-play."""

import gzip
from pathlib import Path

import msgspec

from lettrine.messages.advice import Puzzle
from lettrine.rules.tiles import Language


def puzzles_file(language: Language) -> Path:
    return Path(__file__).with_name("data") / f"puzzles-{language}.json.gz"


def first_puzzles(language: Language) -> list[Puzzle]:
    """Return those of the built-in list. This loads neither NumPy nor Numba."""
    return msgspec.json.decode(gzip.decompress(puzzles_file(language).read_bytes()), type=list[Puzzle])
