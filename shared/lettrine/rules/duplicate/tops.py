"""Which of a round's legal moves is its top."""

from collections.abc import Iterable

from msgspec import Struct

from lettrine.rules.board import Tile


class ScoredMove(Struct, frozen=True):
    """`tiles` are in board order."""

    tiles: tuple[Tile, ...]
    score: int


def top_among(moves: Iterable[ScoredMove], round_number: int) -> ScoredMove | None:
    """Return the highest score. Among equals: the fewest blanks, the most tiles, then board order."""
    # A first move down has a twin across.
    eligible = (move for move in moves if round_number > 1 or move.tiles[0].row == move.tiles[-1].row)
    return min(eligible, key=_precedence, default=None)


def _precedence(move: ScoredMove) -> tuple[int, int, int, tuple[Tile, ...]]:
    return -move.score, sum(tile.blank for tile in move.tiles), -len(move.tiles), move.tiles
