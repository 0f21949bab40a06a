"""Which of a round's legal moves is its top, and which come next."""

from collections.abc import Iterable
from heapq import nsmallest

from msgspec import Struct

from lettrine.rules.board import Tile

BEST_KEPT = 10
"""A round records this many of its best moves. Logs are audited by it, so it never changes."""


class ScoredMove(Struct, frozen=True):
    """`tiles` are in board order."""

    tiles: tuple[Tile, ...]
    score: int


def best_among(moves: Iterable[ScoredMove], round_number: int) -> tuple[ScoredMove, ...]:
    """Return the highest scores, the top first. Among equals: fewest blanks, most tiles, board order."""
    # A first move down has a twin across.
    eligible = (move for move in moves if round_number > 1 or move.tiles[0].row == move.tiles[-1].row)
    return tuple(nsmallest(BEST_KEPT, eligible, key=_precedence))


def _precedence(move: ScoredMove) -> tuple[int, int, int, tuple[Tile, ...]]:
    return -move.score, sum(tile.blank for tile in move.tiles), -len(move.tiles), move.tiles
