import pytest

from lettrine.rules.events import GameEnded, Result
from tests.support.table import SEED, Table, diagram
from tests.unit.rules.refusals import refused

CAT = diagram("CAT", "G8")


@pytest.mark.parametrize("to_move", [0, 1], ids=["on turn", "off turn"])
def test_of_two_players_the_one_who_resigns_loses_even_when_ahead_and_both_keep_their_scores(to_move):
    table = Table().position(CAT, ["QZ", "X"], bag="", scores=[300, 20], to_move=to_move)
    table.resign(seat=0)
    result = Result("resignation", winners=(1,), ranks=(2, 1))
    assert table.events[-1] == GameEnded((0, 0), (300, 20), result, SEED.hex())
    assert (table.game.status, table.game.to_move) == ("finished", None)


def test_the_turn_passes_if_it_was_the_leavers():
    table = Table(seats=3).position(to_move=2)
    table.resign(seat=2)
    assert (table.game.status, table.game.to_move) == ("playing", 0)


def test_the_turn_stays_if_it_was_not_and_a_move_already_on_its_way_is_not_stale():
    table = Table(seats=3).position(to_move=0)
    table.resign(seat=1)
    assert (table.game.status, table.game.to_move, table.game.turn) == ("playing", 0, 0)


def test_turns_go_round_the_seats_that_have_left():
    table = Table(seats=4).position()
    table.resign(seat=1)
    table.resign(seat=2)
    assert [table.skip().seat for _ in range(4)] == [0, 3, 0, 3]


def test_the_leavers_rack_goes_back_into_the_bag():
    table = Table(seats=3).position(racks=["QV?BCDE"], bag="M")
    table.resign(seat=0)
    assert (table.racks[0], table.game.bag, table.game.aside) == ("", "?BCDEMQV", "")


def test_the_leavers_rack_is_set_aside_if_the_bag_is_empty_and_nobody_has_gone_out():
    table = Table(seats=3).position(CAT, ["QZ", "S", "E"], bag="")
    table.resign(seat=0)
    assert (table.racks[0], table.game.bag, table.game.aside) == ("", "", "QZ")
    assert table.game.status == "playing"


def test_a_rack_set_aside_costs_the_leaver_nothing_and_earns_the_finisher_nothing():
    table = Table(seats=3).position(CAT, ["QZ", "S", "K"], bag="", scores=[400, 100, 90])
    table.resign(seat=0)
    table.move("8G CATS")
    assert table.scores == [400, 111, 85]
    assert table.game.result == Result("out", winners=(1,), ranks=(3, 1, 2))


def test_leavers_rank_last_and_the_first_to_leave_lowest():
    table = Table(seats=4).position(scores=[200, 10, 400, 300])
    for seat in (2, 0, 3):
        table.resign(seat)
    assert table.game.result == Result("resignation", winners=(1,), ranks=(3, 1, 4, 2))
    assert table.scores == [200, 10, 400, 300]


def test_a_leaver_can_neither_play_nor_leave_again():
    table = Table(seats=3).position()
    table.resign(seat=0)
    with refused("not_your_turn"):
        table.skip(seat=0)
    with refused("not_your_turn"):
        table.resign(seat=0)
