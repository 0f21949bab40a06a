"""The words that the engine never suggests, although people may play them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from lettrine.rules.board import Board, Tile
from lettrine.rules.placement import words_made
from lettrine.rules.tiles import Language


@cache
def slurs(language: Language) -> frozenset[str]:
    text = (Path(__file__).with_name("data") / f"slurs-{language}.txt").read_text(encoding="utf-8")
    lines = [line.split() for line in text.upper().splitlines() if not line.startswith("#")]
    return frozenset(stem + ending.strip("-") for stem, *endings in lines for ending in endings)


def makes_slur(board: Board, tiles: Sequence[Tile], language: Language) -> bool:
    """Tell whether any word of a legal move is one, cross-words included."""
    return not slurs(language).isdisjoint([word.text.upper() for word in words_made(board, tiles)])
