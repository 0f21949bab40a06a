"""Which games are rated."""

import pytest
from msgspec.structs import replace

from lettrine.ratings.eligibility import MOST_A_DAY, changes_ratings, obstacle_to_rating, rules_asked_for
from lettrine.rules.commands import Abort
from lettrine.rules.presets import PRESETS
from tests.support.table import Table
from tests.support.words import generator

CLUB = PRESETS["club"]


def resigned(moves, origin="challenge", rated=True):
    table = Table(rules="club", origin=origin, rated=rated).start()
    for _ in range(moves):
        assert table.play_best(generator("en", 4)).tiles
    table.resign()
    return table.events[0], table.events


@pytest.mark.parametrize(
    ("rules", "seats", "all_accounts", "obstacle"),
    [
        (CLUB, 2, True, None),
        (PRESETS["classic"], 2, True, "rules"),
        (replace(CLUB, idle_rounds=20), 2, True, "rules"),
        (CLUB, 3, True, "seats"),
        (CLUB, 2, False, "guest"),
    ],
)
def test_a_game_can_be_rated_between_two_accounts_under_club_rules(rules, seats, all_accounts, obstacle):
    assert obstacle_to_rating(rules, seats, all_accounts) == obstacle


def test_a_rated_game_gets_club_rules_unless_others_are_chosen():
    assert [rules_asked_for(None, rated) for rated in (True, False)] == [CLUB, PRESETS["classic"]]
    assert rules_asked_for("classic", True) == PRESETS["classic"]


def test_a_game_from_the_queue_counts_however_it_ends_and_however_many_came_before():
    assert changes_ratings(*resigned(0, "match"), MOST_A_DAY)


@pytest.mark.parametrize("origin", ["challenge", "rematch"])
def test_any_other_counts_once_both_have_laid_a_tile_and_ten_times_a_day(origin):
    assert [changes_ratings(*resigned(moves, origin), 0) for moves in (0, 1, 2)] == [False, False, True]
    assert [changes_ratings(*resigned(2, origin), today) for today in (9, 10)] == [True, False]


def test_two_moves_by_one_player_are_not_enough():
    table = Table(rules="club", origin="challenge", rated=True).start()
    table.play_best(generator("en", 4)), table.skip(), table.play_best(generator("en", 4)), table.resign()

    assert not changes_ratings(table.events[0], table.events, 0)


def test_an_unrated_or_aborted_game_never_counts():
    aborted = Table(rules="club", origin="match", rated=True)
    aborted.take(Abort(None, "expired"))

    assert not changes_ratings(*resigned(2, "match", rated=False), 0)
    assert not changes_ratings(aborted.events[0], aborted.events, 0)


def test_a_game_that_was_created_as_rated_counts_whatever_the_presets_have_become(monkeypatch):
    game = resigned(2)
    monkeypatch.setitem(PRESETS, "club", replace(CLUB, seven_tile_bonus=35))

    assert changes_ratings(*game, 0)
