"""Who should play whom. It is pure, and times are in milliseconds."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice
from operator import attrgetter

from msgspec import Struct

FIRST_WINDOW = 50
DOUBLING_MS = 4000
ANYONE_MS = 24_000
"""After this wait, no gap in rating is too wide."""
REMATCH_MS = 10_000
"""Two who have just met meet again only once both have waited this long."""
POINTS_A_SECOND = 20
"""Between two possible opponents, each second that one has waited makes up for this much gap."""
NEAREST = 4
"""How many possible opponents are weighed on each side of a rating."""
LOOK_MS = 2000
"""How often a waiting player is looked at again, since their window has grown."""


class Seeker(Struct, frozen=True, omit_defaults=True, gc=False):
    """A waiting player. `last` is their last opponent."""

    player: str
    rating: int
    since: int
    bot: bool = False
    meets_bots: bool = False
    avoided: frozenset[str] = frozenset()
    last: str | None = None


_order = attrgetter("rating", "since", "player")


def window(waited: int) -> float:
    """Return the widest gap in rating that is worth taking after this wait."""
    return math.inf if waited >= ANYONE_MS else FIRST_WINDOW * 2 ** (max(0, waited) / DOUBLING_MS)


def may_meet(one: Seeker, other: Seeker, now: int) -> bool:
    """The longer of their waits sets the window."""
    return (
        abs(one.rating - other.rating) <= window(now - min(one.since, other.since))
        and one.player != other.player
        and _accepts(one, other)
        and _accepts(other, one)
        and (not _just_met(one, other) or now - max(one.since, other.since) >= REMATCH_MS)
    )


def pair_up(seekers: Iterable[Seeker], waiting: Iterable[Seeker], now: int) -> list[tuple[Seeker, Seeker]]:
    """Find opponents for `seekers`, the longest waiting first, among `waiting`, which includes them.

    They are all of one pool, and nobody is in two pairs.
    """
    ladder, pairs = sorted(waiting, key=_order), []
    paired: set[str] = set()
    for seeker in sorted(seekers, key=attrgetter("since")):
        if seeker.player not in paired and (opponent := _best_for(seeker, ladder, now)):
            pairs.append((seeker, opponent))
            for each in (seeker, opponent):
                paired.add(each.player)
                del ladder[bisect_left(ladder, _order(each), key=_order)]
    return pairs


def _best_for(seeker: Seeker, ladder: list[Seeker], now: int) -> Seeker | None:
    def nearest(places: range) -> Iterator[Seeker]:
        return islice((ladder[n] for n in places if may_meet(seeker, ladder[n], now)), NEAREST)

    def cost(other: Seeker) -> tuple[bool, float]:
        gap = abs(seeker.rating - other.rating)
        return _just_met(seeker, other), gap - POINTS_A_SECOND * (now - other.since) / 1000

    place = bisect_left(ladder, seeker.rating, key=attrgetter("rating"))
    above, below = range(place, len(ladder)), range(place - 1, -1, -1)
    return min((*nearest(above), *nearest(below)), key=cost, default=None)


def _accepts(one: Seeker, other: Seeker) -> bool:
    return other.player not in one.avoided and (one.bot or one.meets_bots or not other.bot)


def _just_met(one: Seeker, other: Seeker) -> bool:
    return one.last == other.player or other.last == one.player
