import pytest

from lettrine.rules.presets import PRESETS, Rules
from tests.support.table import Table, diagram
from tests.unit.rules.refusals import refused


def test_the_presets_set_their_three_fields_and_classic_is_the_default():
    assert PRESETS["classic"] == Rules() == Rules(seven_tile_bonus=0, swap_min_bag=1, idle_rounds=3)
    assert PRESETS["club"] == Rules(seven_tile_bonus=50, swap_min_bag=7, idle_rounds=3)


@pytest.mark.parametrize(
    ("rules", "bonus", "score"), [("classic", 0, 20), ("club", 50, 70), (Rules(seven_tile_bonus=35), 35, 55)]
)
def test_seven_tiles_earn_the_bonus_of_the_game(rules, bonus, score):
    table = Table("fr", rules).position(racks=["SEMAINE"])
    moved = table.move("8B SEMAINE")
    assert (moved.bonus, moved.score, table.scores) == (bonus, score, [score, 0])


def test_the_last_tile_of_a_short_rack_earns_no_bonus():
    moved = Table(rules="club").position(diagram("CAT", "G8"), ["S", "E"], bag="").move("8G CATS")
    assert (moved.bonus, moved.score) == (0, 6)


def test_a_refused_seven_tile_move_leaves_no_bonus_for_the_next():
    table = Table(rules="club", words={"CAT"}).position(racks=["CATWXYZ"])
    with refused("invalid_words"):
        table.move("8G CATWXYZ")
    table.move("8G CAT")
    assert table.scores == [10, 0]
