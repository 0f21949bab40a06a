"""Topping: one player, who is told the top's score, races to find it."""

from collections.abc import Sequence

from lettrine.rules.duplicate.room import ClosedRound

PENALTY_MS = 60_000


def topping_ms(rounds: Sequence[ClosedRound]) -> int:
    """Return the time taken, with a penalty for each round that ran out or was given up."""
    return sum(each.taken_ms + (0 if _was_found(each) else PENALTY_MS) for each in rounds)


def _was_found(closed: ClosedRound) -> bool:
    top = closed.best[0].score
    return any(each.tiles and not each.invalid_words and each.score == top for each in closed.answers)
