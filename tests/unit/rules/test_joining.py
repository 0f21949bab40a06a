import pytest

from lettrine.rules.commands import Join
from lettrine.rules.events import PlayerJoined
from tests.support.table import Table
from tests.unit.rules.refusals import refused


def test_players_take_the_seats_in_the_order_in_which_they_join():
    table = Table(seats=3, creator="ann")
    assert table.take(Join("bob", "n-1")) == PlayerJoined(seat=0, player="bob", nonce="n-1")
    assert table.take(Join("ann", "")) == PlayerJoined(seat=1, player="ann", nonce="")
    assert (table.game.status, table.game.to_move, table.racks) == ("waiting", None, ["", ""])


@pytest.mark.parametrize(
    ("language", "seats", "left"), [("en", 2, 86), ("en", 3, 79), ("en", 4, 72), ("fr", 2, 88), ("fr", 4, 74)]
)
def test_the_last_join_deals_seven_tiles_to_each_seat(language, seats, left):
    table = Table(language, seats=seats).start()
    assert table.game.status == "playing"
    assert [len(rack) for rack in table.racks] == [7] * seats
    assert len(table.game.bag) == left
    assert table.scores == [0] * seats


def test_of_two_players_who_want_the_last_seat_only_the_first_gets_it():
    table = Table()
    table.take(Join("ann", ""))
    table.take(Join("bob", ""))
    with refused("game_full"):
        table.take(Join("cat", ""))


def test_nobody_plays_against_themselves():
    table = Table()
    table.take(Join("ann", ""))
    with refused("game_full"):
        table.take(Join("ann", "another"))
