"""Waits and rating gaps in one simulated pool, under the service's policy and first come, first served."""

import heapq
import random
import statistics

from lettrine.matchmaking.policy import LOOK_MS, Seeker, pair_up

ARRIVALS = 40_000
RATES = (2, 20, 2000)


def arrivals(a_minute):
    """They come at random, rated 1500 give or take 300, and none gives up."""
    chance, now = random.Random(a_minute), 0
    for number in range(ARRIVALS):
        now += round(chance.expovariate(a_minute / 60_000))
        yield Seeker(str(number), round(chance.gauss(1500, 300)), now)


def by_policy(seekers):
    """Yield pairs and their times. A player is looked at on arrival, and then as often as in the service."""
    looks, waiting = [(each.since, each.player, each) for each in seekers], {}
    heapq.heapify(looks)
    while looks:
        now, player, seeker = heapq.heappop(looks)
        if now == seeker.since:
            waiting[player] = seeker
        if player not in waiting:
            continue
        for one, other in pair_up([seeker], waiting.values(), now):
            del waiting[one.player], waiting[other.player]
            yield one, other, now
        if player in waiting and looks:
            heapq.heappush(looks, (now + LOOK_MS, player, seeker))


def in_order(seekers):
    for one, other in zip(seekers[::2], seekers[1::2], strict=True):
        yield one, other, other.since


def spread(values):
    return statistics.median(values), statistics.quantiles(values, n=20)[-1]


def main():
    print(f"{ARRIVALS:,} simulated arrivals: the median and the 95th percentile")
    print(f"  {'a minute':>8}  {'pairing':<26}{'wait, s':>16}{'rating gap':>16}")
    for rate in RATES:
        seekers = list(arrivals(rate))
        for name, method in (("the policy", by_policy), ("first come, first served", in_order)):
            pairs = list(method(seekers))
            wait = spread([(at - each.since) / 1000 for *pair, at in pairs for each in pair])
            gap = spread([abs(one.rating - other.rating) for one, other, _ in pairs])
            print(f"  {rate:>8,}  {name:<26}{wait[0]:>8.2f}{wait[1]:>8.2f}{gap[0]:>8.0f}{gap[1]:>8.0f}")
