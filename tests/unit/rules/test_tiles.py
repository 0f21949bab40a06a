from collections import Counter
from string import ascii_uppercase

import pytest

from lettrine.rules.score import rack_value
from lettrine.rules.tiles import TILE_SETS, full_bag, holds

# The blank, then A to Z.
COUNTS = {
    "en": "2  9 2 2 4 12 2 3 2 9 1 1 4 2 6 8 2 1 6 4 6 4 2 2 1 2 1",
    "fr": "2  9 2 2 3 15 2 2 2 8 1 1 5 3 6 6 2 1 6 6 6 6 2 1 1 1 1",
}
VALUES = {
    "en": "0  1 3 3 2 1 4 2 4 1 8 5 1 3 1 1 3 10 1 1 1 1 4 4 8 4 10",
    "fr": "0  1 3 3 2 1 4 2 4 1 8 10 1 2 1 1 3 8 1 1 1 1 4 10 10 10 10",
}


def by_tile(numbers):
    return dict(zip("?" + ascii_uppercase, map(int, numbers.split()), strict=True))


@pytest.mark.parametrize(("language", "tiles", "points"), [("en", 100, 187), ("fr", 102, 197)])
def test_a_full_bag_has_the_tiles_and_points_of_its_language(language, tiles, points):
    bag = full_bag(TILE_SETS[language])
    assert (len(bag), rack_value(bag, TILE_SETS[language].values)) == (tiles, points)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_letter_has_its_count_and_its_value(language):
    assert Counter(full_bag(TILE_SETS[language])) == by_tile(COUNTS[language])
    assert TILE_SETS[language].values == by_tile(VALUES[language])


def test_a_rack_holds_a_letter_only_as_often_as_it_has_it():
    assert holds("BANANA?", "AAA?")
    assert not holds("BANANA?", "AAAA")
