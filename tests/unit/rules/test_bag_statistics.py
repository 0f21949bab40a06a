"""100,000 opening deals, held against a perfect bag by chi-squared tests."""

import random
from collections import Counter
from functools import cache
from math import comb, sqrt

from lettrine.rules import bag
from lettrine.rules.bag import Dealt
from lettrine.rules.tiles import TILE_SETS, full_bag

DEALS = 100_000
TILES = full_bag(TILE_SETS["en"])
LIMIT = 4.5
"""In standard deviations. A perfect bag passes all the tests together 9,999 times in 10,000."""


def deals(count=DEALS):
    """One seed, and nonces that differ as little as they can."""
    return [bag.deal(bag.draw_key(bytes(32), (str(number), "")), TILES, 2) for number in range(count)]


fair_deals = cache(deals)


def biases(dealt):
    """Return the names of the tests that these deals fail."""
    shares = {tile: count / len(TILES) for tile, count in Counter(TILES).items()}
    tests = {"who starts": ([deal.first for deal in dealt], {0: 0.5, 1: 0.5})}
    for seat in (0, 1):
        racks = [deal.racks[seat] for deal in dealt]
        for place, tiles in enumerate(zip(*racks, strict=True)):
            tests[f"tile {place} of seat {seat}"] = (tiles, shares)
        for name, kind in (("blanks", "?"), ("vowels", "AEIOU"), ("high tiles", "JQXZ")):
            others = str.maketrans("", "", "".join(set(TILES) - set(kind)))
            held = map(len, " ".join(racks).translate(others).split(" "))
            tests[f"{name} of seat {seat}"] = (held, odds_in_a_rack(sum(map(TILES.count, kind))))
    return {name for name, (found, odds) in tests.items() if deviations(Counter(found), odds) > LIMIT}


def odds_in_a_rack(marked):
    ways = {held: comb(marked, held) * comb(len(TILES) - marked, 7 - held) for held in range(8)}
    return {held: count / comb(len(TILES), 7) for held, count in ways.items() if count}


def deviations(counts, odds):
    """Return Pearson's statistic as a normal deviate, by the cube root of Wilson and Hilferty."""
    assert counts.keys() <= odds.keys()
    total = counts.total()
    statistic = sum((counts[value] - total * p) ** 2 / (total * p) for value, p in odds.items())
    freedom = len(odds) - 1
    variance = 2 / (9 * freedom)
    return ((statistic / freedom) ** (1 / 3) - 1 + variance) / sqrt(variance)


def test_the_bag_shows_no_bias():
    assert biases(fair_deals()) == set()


def test_a_bag_that_takes_one_byte_modulo_its_size_is_caught(monkeypatch):
    source = random.Random(1)
    monkeypatch.setattr(bag, "uniform", lambda key, label, k, n: source.getrandbits(8) % n)
    # What shows in a tenth of the deals shows all the more in all of them.
    assert "tile 0 of seat 0" in biases(deals(DEALS // 10))


def test_a_bag_that_gives_one_seat_the_rack_with_more_blanks_in_one_game_of_ten_is_caught():
    dealt = list(fair_deals())
    for number in range(0, DEALS, 10):
        racks = sorted(dealt[number].racks, key=lambda rack: -rack.count("?"))
        dealt[number] = Dealt(tuple(racks), dealt[number].first)
    assert {"blanks of seat 0", "blanks of seat 1"} <= biases(dealt)


def test_a_bag_that_lets_one_seat_start_51_games_in_100_is_caught():
    dealt = [deal if number % 50 else Dealt(deal.racks, 0) for number, deal in enumerate(fair_deals())]
    assert biases(dealt) == {"who starts"}
