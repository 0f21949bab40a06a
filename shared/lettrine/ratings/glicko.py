"""Mark Glickman's Glicko-2, in the letters of his paper."""

import math
from collections.abc import Sequence

from msgspec import Struct

TAU = 0.5
CENTRE = 1500.0
SCALE = 173.7178
TOLERANCE = 1e-6


class Rating(Struct, frozen=True, gc=False):
    """The defaults are a newcomer's."""

    rating: float = CENTRE
    deviation: float = 350.0
    volatility: float = 0.06


def after_period(player: Rating, games: Sequence[tuple[Rating, float]]) -> Rating:
    """Rate a period of one game or more, each an opponent and a score: 1, 0.5 or 0."""
    mu, phi = (player.rating - CENTRE) / SCALE, player.deviation / SCALE
    information = surprise = 0.0
    for opponent, score in games:
        g = 1 / math.sqrt(1 + 3 * (opponent.deviation / SCALE / math.pi) ** 2)
        odds = math.exp(g * (mu - (opponent.rating - CENTRE) / SCALE))
        information += g**2 * odds / (1 + odds) ** 2
        surprise += g * (score - odds / (1 + odds))
    sigma = _volatility(player.volatility, phi, 1 / information, surprise / information)
    phi = 1 / math.sqrt(1 / (phi**2 + sigma**2) + information)
    return Rating(CENTRE + SCALE * (mu + phi**2 * surprise), SCALE * phi, sigma)


def _volatility(sigma: float, phi: float, v: float, delta: float) -> float:
    """Find the root of `f` by the Illinois method."""
    start, excess = math.log(sigma**2), delta**2 - phi**2 - v

    def f(x: float) -> float:
        e = math.exp(x)
        return e * (excess - e) / (2 * (phi**2 + v + e) ** 2) - (x - start) / TAU**2

    a, b = start, math.log(excess) if excess > 0 else start - TAU
    while excess <= 0 and f(b) < 0:
        b -= TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return math.exp(a / 2)
