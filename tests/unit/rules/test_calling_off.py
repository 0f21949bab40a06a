from lettrine.game_model.calling_off import MOST_OFFERS, Offers, all_agree, with_consent
from lettrine.rules.commands import Abort, CallOff
from lettrine.rules.events import GameAborted
from tests.support.table import SEED, Table
from tests.unit.rules.refusals import refused


def asked_by(table, *seats, offers=None):
    offers = offers or Offers()
    for seat in seats:
        offers = with_consent(offers, table.game, seat)
    return offers


def test_a_game_is_called_off_once_everybody_has_asked():
    table = Table(seats=3).start()
    assert not all_agree(asked_by(table, 2, 0, 2), table.game)
    assert all_agree(asked_by(table, 2, 0, 1), table.game)
    assert table.call_off(1) == GameAborted("agreed", SEED.hex(), "bob")
    assert (table.game.status, table.game.result, table.game.to_move) == ("aborted", None, None)


def test_an_offer_outlasts_its_maker_s_turn_and_lapses_when_another_plays_on():
    table = Table().position()
    on_turn, waiting = asked_by(table, 0), asked_by(table, 1)
    table.skip()
    assert (on_turn.standing(table.game).seats, waiting.standing(table.game)) == ((0,), None)
    table.skip()
    assert not all_agree(asked_by(table, 1, offers=on_turn), table.game)


def test_house_bots_and_those_who_have_left_need_not_agree():
    table = Table(seats=3).start(players=("bot-club", "ann", "bob"))
    table.resign(2)
    assert all_agree(asked_by(table, 1), table.game)


def test_offers_are_limited_but_agreeing_is_not():
    table, spent = Table().start(), Offers(openers=(0,) * MOST_OFFERS)
    with refused("forbidden"):
        asked_by(table, 0, offers=spent)
    assert all_agree(asked_by(table, 1, 0, offers=spent), table.game)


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
