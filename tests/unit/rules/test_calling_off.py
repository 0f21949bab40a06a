from lettrine.rules.calling_off import MOST_OFFERS
from lettrine.rules.commands import Abort, CallOff
from lettrine.rules.events import GameAborted
from tests.support.histories import history_of
from tests.support.table import SEED, Table
from tests.unit.rules.refusals import refused


def test_a_game_is_called_off_once_everybody_has_asked():
    table = Table(seats=3).start()
    table.call_off(2)
    table.call_off(0)
    assert (table.game.status, table.game.calling_off, table.game.seed) == ("playing", (2, 0), None)
    assert history_of(table).holds(CallOff("ann"))
    assert not history_of(table).holds(CallOff("bob"))
    assert table.call_off(1) == GameAborted("agreed", SEED.hex(), "bob")
    assert (table.game.status, table.game.result, table.game.to_move) == ("aborted", None, None)


def test_an_offer_outlasts_its_maker_s_turn_and_lapses_when_another_plays_on():
    table = Table().position()
    table.call_off(0)
    table.skip()
    assert table.game.calling_off == (0,)
    table.skip()
    assert table.game.calling_off == ()


def test_house_bots_and_those_who_have_left_need_not_agree():
    table = Table(seats=3).start(players=("bot-club", "ann", "bob"))
    table.resign(2)
    assert isinstance(table.call_off(1), GameAborted)


def test_offers_are_limited_but_agreeing_is_not():
    table = Table(rules="classic").position(to_move=1)
    for _ in range(MOST_OFFERS):
        table.call_off(0)
        table.skip()
        if table.game.turn < 2 * MOST_OFFERS - 1:
            table.skip()
    with refused("forbidden"):
        table.call_off(0)
    table.call_off(1)
    assert isinstance(table.call_off(0), GameAborted)


def test_only_a_player_of_a_game_in_play_can_offer():
    with refused("not_a_player"):
        Table().start().take(CallOff("dan"))
    with refused("game_not_started"):
        Table(reserved=("ann", "bob")).call_off(0)


def test_only_its_tournament_calls_off_a_tournament_s_game():
    table = Table(origin="tournament", creator="open", first=1).start()
    assert table.game.to_move == 1
    with refused("forbidden"):
        table.call_off(0)
    with refused("forbidden"):
        table.take(Abort("ann", "director"))
    with refused("game_in_progress"):
        table.take(Abort(None, "cancelled"))
    assert table.take(Abort(None, "director")).reason == "director"
    with refused("forbidden"):
        Table().start().take(Abort(None, "director"))
