"""Ranks, the same in duplicate, in a tournament and in a director's file."""

from collections.abc import Sequence


def ranks(scores: Sequence[tuple[float, ...]]) -> list[int]:
    """Return the rank of each score, in the order given. The highest is 1, and equals share: 1, 2, 2, 4."""
    rank_of: dict[tuple[float, ...], int] = {}
    for place, score in enumerate(sorted(scores, reverse=True), 1):
        rank_of.setdefault(score, place)
    return [rank_of[score] for score in scores]
