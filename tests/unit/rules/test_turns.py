import pytest

from lettrine.rules.board import Tile
from lettrine.rules.commands import Join, Move, Resign, Skip, Swap
from lettrine.rules.events import Skipped
from tests.support.table import Table
from tests.unit.rules.refusals import refused

RACKS = ["ATEINRS", "ATEINRS"]
TURNS = {
    "move": lambda player, turn: Move(player, "a", turn, (Tile(7, 7, "A"), Tile(7, 8, "T"))),
    "swap": lambda player, turn: Swap(player, "a", turn, "A"),
    "skip": lambda player, turn: Skip(player, "a", turn),
}
each_turn = pytest.mark.parametrize("turn", TURNS.values(), ids=TURNS)
each_turn_or_resignation = pytest.mark.parametrize(
    "turn", [*TURNS.values(), lambda player, _: Resign(player, "a")], ids=[*TURNS, "resign"]
)


@pytest.mark.parametrize(("seats", "order"), [(2, [1, 0, 1, 0]), (3, [1, 2, 0, 1]), (4, [1, 2, 3, 0, 1])])
def test_turns_go_round_in_seat_order(seats, order):
    table = Table(seats=seats).position(to_move=1)
    assert [table.skip().seat for _ in order] == order


@each_turn
def test_a_turn_is_counted_and_passes_to_the_next_seat(turn):
    table = Table().position(racks=RACKS)
    table.take(turn("ann", 0))
    assert (table.game.turn, table.game.to_move) == (1, 1)


def test_a_skip_touches_no_tile_and_no_score():
    table = Table().position(racks=RACKS, bag="XYZ", scores=[12, 30])
    assert table.take(Skip("ann", "mine", 0)) == Skipped(seat=0, id="mine")
    assert (table.racks, table.game.bag, table.scores) == (RACKS, "XYZ", [12, 30])


@each_turn
def test_only_the_seat_to_move_takes_a_turn(turn):
    with refused("not_your_turn"):
        Table().position(racks=RACKS).take(turn("bob", 0))


@each_turn
def test_a_turn_from_the_future_is_refused(turn):
    with refused("stale_turn"):
        Table().position(racks=RACKS).take(turn("ann", 1))


def test_a_skip_sent_again_after_the_opponent_has_answered_is_not_a_second_skip():
    table = Table().position(racks=RACKS)
    skip = Skip("ann", "a", 0)
    table.take(skip)
    table.move("8H AT")
    with refused("stale_turn"):
        table.take(skip)


@each_turn_or_resignation
def test_a_spectator_takes_no_turn(turn):
    with refused("not_a_player"):
        Table().position(racks=RACKS).take(turn("dan", 0))


@each_turn_or_resignation
def test_no_turn_is_taken_while_a_seat_is_free(turn):
    table = Table()
    table.take(Join("ann", ""))
    with refused("game_not_started"):
        table.take(turn("ann", 0))


@each_turn_or_resignation
def test_no_turn_is_taken_once_the_game_is_over(turn):
    table = Table().position(racks=RACKS)
    table.resign(seat=1)
    with refused("game_over"):
        table.take(turn("ann", table.game.turn))
