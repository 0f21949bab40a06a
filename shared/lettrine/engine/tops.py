"""The best moves of a round of duplicate."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lettrine.engine.generator import Generator, encoded, found_at, tiles_of
from lettrine.engine.kernels.layout import BLANK, DOWN, SLOTS
from lettrine.engine.library import Engine
from lettrine.engine.position import alone
from lettrine.rules.duplicate.questions import FindBestMoves
from lettrine.rules.duplicate.tops import BEST_KEPT, ScoredMove, best_among
from lettrine.rules.duplicate.variants import VARIANTS, VariantName
from lettrine.rules.presets import Rules

_NO_BONUS = Rules(seven_tile_bonus=0)
_POINT = 1 << 8
"""A move's merit is its score in these units, plus less than one of them to settle a tie."""
_BARRED = -(1 << 30)


def best_duplicate_moves(engine: Engine, question: FindBestMoves) -> tuple[ScoredMove, ...]:
    """Return `best_among` all the legal moves. Raises `ValueError` for a malformed board or rack."""
    position = alone(question.board, question.rack, question.language, _NO_BONUS)
    board, rack = encoded(position, SLOTS)
    moves = Generator(engine.graph(), position).moves(board, rack)

    blanks = sum(1 << slot for slot, tile in enumerate(rack) if tile == BLANK)
    merits = moves["score"] * _POINT + _merit_by_leave(question.variant, len(rack), blanks).take(
        moves["kept"]
    )
    if question.round == 1:
        merits[moves["start"] >= DOWN] = _BARRED
    if question.at_most is not None:
        merits[merits >= (question.at_most + 1) * _POINT] = _BARRED

    # Only the order of their tiles is left to separate moves of equal merit, so all of them go on.
    least = np.partition(merits, -BEST_KEPT)[-BEST_KEPT] if len(merits) > BEST_KEPT else 0
    candidates = [
        ScoredMove(tiles_of(board, found_at(moves, index)), int(merits[index]) // _POINT)
        for index in np.flatnonzero(merits >= max(least, 0)).tolist()
    ]
    return best_among(candidates, question.round)


@lru_cache(maxsize=128)
def _merit_by_leave(name: VariantName, size: int, blanks: int) -> NDArray[np.int32]:
    """By the part of the rack that is kept: the bonus, then the fewest blanks laid, then the most tiles."""
    variant, merits = VARIANTS[name], []
    for kept in range(1 << size):
        laid = size - kept.bit_count()
        merit = variant.bonuses.get(laid, 0) * _POINT + (kept & blanks).bit_count() * (SLOTS + 1) + laid
        merits.append(merit if laid <= variant.most_laid else _BARRED)
    return np.array(merits, np.int32)
