"""A player's rating in one lexicon, from game to game. Each game is a rating period of its own."""

import math

from msgspec import Struct
from msgspec.structs import replace

from lettrine.ratings.glicko import SCALE, Rating, after_period

IDLE_PERIOD_MS = 3 * 24 * 3600 * 1000
"""A rating's deviation grows while its player is idle: this long counts as one Glicko period."""
PROVISIONAL_DEVIATION = 110
MAX_DEVIATION = Rating().deviation
MAX_VOLATILITY = 0.1
"""Losing on purpose, then winning, would otherwise raise it without end."""


class Career(Struct, frozen=True, gc=False):
    """`rating` is as the last game left it, at `played_at`."""

    rating: Rating = Rating()
    games: int = 0
    played_at: int = 0

    def rating_at(self, at: int) -> Rating:
        periods = max(0, at - self.played_at) / IDLE_PERIOD_MS
        deviation = math.sqrt(self.rating.deviation**2 + periods * (SCALE * self.rating.volatility) ** 2)
        return replace(self.rating, deviation=min(MAX_DEVIATION, deviation))

    def settled_until(self) -> int:
        """Return when idleness will make the rating provisional, or 0 if it is already."""
        if is_provisional(self.rating.deviation):
            return 0
        room = PROVISIONAL_DEVIATION**2 - self.rating.deviation**2
        return self.played_at + int(IDLE_PERIOD_MS * room / (SCALE * self.rating.volatility) ** 2)

    def after_game(self, opponent: "Career", score: float, at: int) -> "Career":
        new = after_period(self.rating_at(at), [(opponent.rating_at(at), score)])
        capped = Rating(new.rating, min(MAX_DEVIATION, new.deviation), min(MAX_VOLATILITY, new.volatility))
        return Career(capped, self.games + 1, max(at, self.played_at))


def is_provisional(deviation: float) -> bool:
    return deviation > PROVISIONAL_DEVIATION
