import pytest

from lettrine.rules.presets import Rules
from tests.support.table import Table
from tests.unit.rules.refusals import refused

RACK = "QV?BCDE"


def test_a_swap_trades_the_chosen_tiles_and_scores_nothing():
    table = Table().position(racks=[RACK], bag="AAAA")
    swapped = table.swap("QV?")
    assert (swapped.seat, swapped.tiles, swapped.drawn) == (0, "QV?", "AAA")
    assert (sorted(table.racks[0]), table.game.bag, table.scores) == (sorted("BCDEAAA"), "?AQV", [0, 0])


def test_the_new_tiles_are_drawn_before_the_old_ones_go_back():
    table = Table().position(racks=[RACK], bag="AAAAAAA")
    table.swap(RACK)
    assert (table.racks[0], table.game.bag) == ("AAAAAAA", "?BCDEQV")


LIMITS = [
    ("classic", "Q", 1),
    ("classic", "QV?", 3),
    ("club", "Q", 7),
    ("club", RACK, 7),
    (Rules(swap_min_bag=0), "Q", 1),
    (Rules(swap_min_bag=4), "QV", 4),
    (Rules(swap_min_bag=4), "QV?BC", 5),
]


@pytest.mark.parametrize(("rules", "tiles", "needed"), LIMITS)
def test_the_bag_must_hold_the_minimum_and_never_fewer_than_are_swapped(rules, tiles, needed):
    with refused("bag_too_small"):
        Table(rules=rules).position(racks=[RACK], bag="A" * (needed - 1)).swap(tiles)
    assert Table(rules=rules).position(racks=[RACK], bag="A" * needed).swap(tiles).drawn == "A" * len(tiles)


@pytest.mark.parametrize("tiles", ["Z", "QQ", "??", RACK + "E"])
def test_only_tiles_on_the_rack_can_be_swapped(tiles):
    with refused("tiles_not_on_rack"):
        Table().position(racks=[RACK]).swap(tiles)


def test_a_swap_of_nothing_is_refused():
    with refused("invalid_request"):
        Table().position(racks=[RACK]).swap("")
