"""Solos, totals and ranks."""

from collections.abc import Mapping

from msgspec import Struct

from lettrine.rules.ranking import ranks

SOLO_POINTS = 10
FEWEST_FOR_A_SOLO = 16


class Placing(Struct, frozen=True):
    """`negative` is how far `total` is from the sum of the tops. Solos can take it above zero."""

    rank: int
    player: str
    total: int
    negative: int
    percent: float


def solo_of(scores: Mapping[str, int], players: int) -> str | None:
    """Return who alone has a round's best score, if the room is large enough for that to earn a solo."""
    best = max(scores.values(), default=0)
    found = [player for player, score in scores.items() if score == best]
    return found[0] if players >= FEWEST_FOR_A_SOLO and best > 0 and len(found) == 1 else None


def after_round(totals: Mapping[str, int], scores: Mapping[str, int]) -> dict[str, int]:
    """`totals` has everybody in the room. Whoever has no score in `scores` gets 0."""
    solo = solo_of(scores, len(totals))
    return {
        player: total + scores.get(player, 0) + (SOLO_POINTS if player == solo else 0)
        for player, total in totals.items()
    }


def standings(totals: Mapping[str, int], top_total: int) -> list[Placing]:
    """Return the best first. Equals share a rank, and keep the order of `totals`."""
    best_first = sorted(totals.items(), key=lambda each: -each[1])
    return [
        Placing(rank, player, total, total - top_total, 100 * total / top_total if top_total else 0)
        for rank, (player, total) in zip(
            ranks([(total,) for _, total in best_first]), best_first, strict=True
        )
    ]
