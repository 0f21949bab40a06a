import pytest

from lettrine.rules.events import GameEnded, Result
from lettrine.rules.presets import Rules
from tests.support.table import SEED, Table, diagram

CAT = diagram("CAT", "G8")


def skip(table, times):
    for _ in range(times):
        table.skip()


@pytest.mark.parametrize(
    ("seats", "rounds", "skips"), [(2, 3, 6), (3, 3, 9), (4, 3, 12), (2, 1, 2), (3, 5, 15)]
)
def test_the_game_ends_after_its_number_of_full_idle_rounds(seats, rounds, skips):
    table = Table(rules=Rules(idle_rounds=rounds), seats=seats).position(to_move=1)
    skip(table, skips - 1)
    assert table.game.status == "playing"
    table.skip()
    assert table.game.result.reason == "stalemate"


def test_each_player_loses_their_own_rack_even_below_zero_and_nobody_gains():
    table = Table().position(CAT, ["QZ", "E?"], bag="", scores=[15, 10])
    skip(table, 6)
    result = Result("stalemate", winners=(1,), ranks=(2, 1))
    assert table.events[-1] == GameEnded((-20, -1), (-5, 9), result, SEED.hex())


def test_swaps_are_as_idle_as_skips_and_the_rack_counted_is_the_last_one():
    table = Table().position(racks=["AAAAAAA", "EEEEEEE"], bag="Q")
    skip(table, 4)
    table.swap("A")
    table.swap("E")
    assert (table.game.result.reason, table.scores) == ("stalemate", [-16, -7])


def test_a_tile_laid_starts_the_count_again_even_for_no_points():
    table = Table().position(racks=["AAAAAAA", "??EEEEE"])
    skip(table, 5)
    assert table.move("8H at").score == 0
    skip(table, 5)
    assert table.game.status == "playing"
    table.skip()
    assert table.game.result.reason == "stalemate"


def test_the_rounds_are_those_of_the_remaining_players():
    table = Table(seats=3).position(CAT, ["Q", "K", "E"], bag="", scores=[50, 20, 20])
    table.resign(seat=0)
    skip(table, 6)
    assert table.scores == [50, 15, 19]
    assert table.game.result == Result("stalemate", winners=(2,), ranks=(3, 2, 1))


def test_a_leavers_skips_do_not_shorten_the_rounds_of_the_others():
    table = Table(seats=3).position()
    skip(table, 7)
    table.resign(seat=0)
    table.skip()
    assert table.game.status == "playing"
    table.skip()
    assert table.game.result.reason == "stalemate"


def test_the_game_ends_at_once_if_the_only_player_with_a_turn_left_resigns():
    table = Table(seats=3).position(CAT, ["K", "E", "Q"], bag="")
    skip(table, 8)
    table.resign(seat=2)
    assert table.scores == [-5, -1, 0]
    assert table.game.result == Result("stalemate", winners=(1,), ranks=(2, 1, 3))


@pytest.mark.parametrize(
    ("scores", "winners", "ranks"),
    [([50, 90, 90, 10], (1, 2), (3, 1, 1, 4)), ([90, 50, 10, 50], (0,), (1, 2, 4, 2))],
)
def test_equal_points_share_a_rank(scores, winners, ranks):
    table = Table(seats=4).position(CAT, ["E"] * 4, bag="", scores=scores)
    skip(table, 12)
    assert table.game.result == Result("stalemate", winners, ranks)
