import pytest

from lettrine.rules.commands import Abort, Join
from lettrine.rules.events import GameAborted
from tests.support.table import SEED, Table
from tests.unit.rules.refusals import refused


@pytest.fixture
def table():
    """Created by Ann, who is not seated; Bob waits."""
    table = Table(creator="ann")
    table.take(Join("bob", ""))
    return table


@pytest.mark.parametrize(
    ("player", "reason"), [("ann", "cancelled"), ("bob", "cancelled"), (None, "expired")]
)
def test_the_creator_a_player_or_the_server_may_abort_and_the_seed_is_revealed(table, player, reason):
    assert table.take(Abort(player, reason)) == GameAborted(reason, SEED.hex(), player)
    assert (table.game.status, table.game.seed, table.game.result) == ("aborted", SEED.hex(), None)


def test_a_stranger_may_not_abort(table):
    with refused("not_a_player"):
        table.take(Abort("dan", "cancelled"))


def test_a_game_that_has_started_cannot_be_aborted(table):
    table.take(Join("ann", ""))
    with refused("game_in_progress"):
        table.take(Abort("ann", "cancelled"))


def test_nothing_follows_an_abort(table):
    table.take(Abort("ann", "cancelled"))
    with refused("game_over"):
        table.take(Join("cat", ""))
    with refused("game_over"):
        table.skip(seat=0)
    with refused("game_over"):
        table.take(Abort("bob", "cancelled"))
