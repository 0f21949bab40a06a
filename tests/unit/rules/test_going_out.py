from lettrine.rules.events import GameEnded, Result
from tests.support.table import SEED, Table, diagram

# An S makes CATS, for 6 points.
CAT = diagram("CAT", "G8")


def test_the_others_lose_their_racks_and_the_finisher_gains_the_sum_once():
    table = Table(seats=4).position(CAT, ["S", "Q", "EE", "V?"], bag="", scores=[194, 190, 180, 170])
    table.move("8G CATS")
    result = Result("out", winners=(0,), ranks=(1, 2, 3, 4))
    assert table.events[-1] == GameEnded((16, -10, -2, -4), (216, 180, 178, 166), result, SEED.hex())
    assert table.scores == [216, 180, 178, 166]
    assert (table.game.status, table.game.to_move, table.game.seed) == ("finished", None, SEED.hex())


def test_equal_points_after_the_racks_are_counted_share_the_win():
    table = Table().position(CAT, ["S", "K"], bag="", scores=[294, 310])
    table.move("8G CATS")
    assert table.scores == [305, 305]
    assert table.game.result == Result("out", winners=(0, 1), ranks=(1, 1))


def test_the_finisher_does_not_win_without_the_most_points():
    table = Table().position(CAT, ["E", "S"], bag="", scores=[300, 100], to_move=1)
    table.move("8G CATS")
    assert table.scores == [299, 107]
    assert table.game.result == Result("out", winners=(0,), ranks=(1, 2))


def test_racks_are_valued_in_the_language_of_the_game():
    table = Table("fr").position(CAT, ["S", "KM"], bag="")
    table.move("H7 CATS")
    assert table.events[-1].adjustments == (12, -12)


def test_laying_a_whole_rack_is_not_going_out_while_the_bag_has_a_tile():
    table = Table().position(racks=["PAINTER"], bag="S")
    table.move("8H PAINTER")
    assert (table.racks[0], table.game.bag, table.game.status) == ("S", "", "playing")
    assert table.game.seed is None
