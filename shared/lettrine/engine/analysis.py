"""The best moves of a position, for reviews and hints."""

from itertools import islice
from typing import Literal

from msgspec import Struct

from lettrine.engine.generator import part_of, tiles_of
from lettrine.engine.judge import Judge
from lettrine.engine.library import Engine
from lettrine.engine.position import SeatPosition
from lettrine.rules.board import Tile
from lettrine.rules.notation import start_name
from lettrine.rules.placement import words_made


class Candidate(Struct, frozen=True):
    """`word` has blanks in lower case, and `square` is in the notation of the lexicon's language."""

    tiles: tuple[Tile, ...]
    word: str
    square: str
    score: int
    leave: str
    equity: float
    """The score, plus the worth of the leave."""


def best_moves(
    engine: Engine, position: SeatPosition, count: int, by: Literal["score", "equity"] = "score"
) -> list[Candidate]:
    """Return up to `count` moves, the best first. Equity settles equal scores. None makes a slur."""
    judge = Judge(engine, position)
    moves, worth = judge.own_moves(), judge.own_worth()
    merits = moves["score"] + worth[moves["kept"]] * (1 if by == "equity" else 1e-6)
    candidates = []
    for option in islice(judge.ranked(moves, merits), count):
        assert option.move
        tiles, score = tiles_of(judge.board, option.move), option.move.score
        word = words_made(position.board, tiles)[0]
        square = start_name(word.row, word.col, word.across, engine.language)
        leave = part_of(judge.rack, option.kept).decode()
        equity = round(score + float(worth[option.kept]), 1)
        candidates.append(Candidate(tiles, word.text, square, score, leave, equity))
    return candidates
