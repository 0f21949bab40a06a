"""All the legal moves of a position, summed up. None is left out, whatever its words."""

import numpy as np
from msgspec import Struct

from lettrine.engine.generator import Generator, encoded, found_at, tiles_of
from lettrine.engine.library import Engine
from lettrine.engine.position import SeatPosition
from lettrine.rules.board import Tile
from lettrine.rules.notation import start_name
from lettrine.rules.placement import words_made


class Listed(Struct, frozen=True):
    square: str
    word: str
    score: int
    tiles: tuple[Tile, ...]


class Summary(Struct, frozen=True):
    plays: int
    score_sum: int
    top_score: int
    best: list[Listed]


def summarise(engine: Engine, position: SeatPosition, count: int) -> Summary:
    """`best` holds the `count` highest scores."""
    board, rack = encoded(position)
    moves = Generator(engine.graph(), position).moves(board, rack)
    scores, best = moves["score"], []
    for index in np.argsort(-scores, kind="stable")[:count]:
        move = found_at(moves, index)
        tiles = tiles_of(board, move)
        word = words_made(position.board, tiles)[0]
        square = start_name(word.row, word.col, word.across, engine.language)
        best.append(Listed(square, word.text, move.score, tiles))
    return Summary(len(moves), int(scores.sum()), int(scores.max(initial=0)), best)
