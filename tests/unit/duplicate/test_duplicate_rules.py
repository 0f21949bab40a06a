"""The rules of duplicate, one at a time."""

import pytest
from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.rules.board import EMPTY_BOARD, Tile
from lettrine.rules.duplicate.position import RoundPosition, after_top, opening
from lettrine.rules.duplicate.racks import MOST_UNPLAYABLE, is_balanced, with_another_rack, with_rack
from lettrine.rules.duplicate.standings import Placing, after_round, standings
from lettrine.rules.duplicate.tops import ScoredMove, best_among
from lettrine.rules.duplicate.variants import VARIANTS, check_placement, score_answer
from lettrine.rules.tiles import TILE_SETS

KEY, STANDARD = bytes(32), VARIANTS["standard"]


def across(word, col=7):
    return tuple(Tile(7, col + at, letter.upper(), letter.islower()) for at, letter in enumerate(word))


@pytest.mark.parametrize(
    ("tiles", "balanced"), [("AEBC", True), ("Y?BC", True), ("AYB", False), ("ABCDFGH", False)]
)
def test_a_y_or_a_blank_stands_for_a_vowel_or_a_consonant_but_never_both(tiles, balanced):
    assert is_balanced(tiles, 2) == balanced


def test_one_vowel_will_do_when_no_more_are_left_and_with_none_the_game_ends():
    assert sorted(with_rack(RoundPosition(3, EMPTY_BOARD, "ABC", "DF"), STANDARD, KEY).rack) == list("ABCDF")
    assert with_rack(RoundPosition(3, EMPTY_BOARD, "BC", "DF"), STANDARD, KEY) is None


def test_the_game_ends_at_the_twentieth_rack_with_no_move_or_at_the_first_with_an_empty_bag():
    position, racks = with_rack(opening(TILE_SETS["fr"], joker=False), STANDARD, KEY), 0
    assert with_another_rack(replace(position, bag=""), STANDARD, KEY) is None

    while position:
        position, racks = with_another_rack(position, STANDARD, KEY), racks + 1
    assert racks == MOST_UNPLAYABLE


@pytest.mark.parametrize(
    ("bag", "jokers", "word", "after"),
    [("AT", 2, "AT", ("A", "?E", 2)), ("A", 2, "At", ("A", "?E", 1)), ("A", 1, "At", ("A", "E", 0))],
)
def test_the_bag_s_letter_takes_a_joker_s_place_or_else_the_joker_stays(bag, jokers, word, after):
    position = after_top(RoundPosition(1, EMPTY_BOARD, bag, "?AE", jokers=jokers), across("At"))

    assert position.board[7].strip(".") == word
    assert (position.bag, "".join(sorted(position.rack)), position.jokers) == after


def test_equal_scores_go_to_the_fewest_blanks_then_the_most_tiles_then_board_order():
    ranked = [
        ScoredMove(tiles, 8) for tiles in (across("CAT", 5), across("CAT"), across("AT"), across("CATs"))
    ]

    for place, move in enumerate(ranked):
        assert best_among(reversed(ranked[place:]), 2)[0] == move


def test_the_first_top_goes_across():
    down = ScoredMove((Tile(6, 7, "A"), Tile(7, 7, "T")), 4)
    moves = [down, ScoredMove(across("AT"), 4)]

    assert (best_among(moves, 1)[0].tiles, best_among(moves, 2)[0]) == (across("AT"), down)


def test_eight_tiles_earn_75_in_7et8_and_are_refused_in_7sur8():
    words = check_placement(VARIANTS["7et8"], EMPTY_BOARD, "NOTARIES", across("NOTARIES"))

    assert score_answer(VARIANTS["7et8"], words, TILE_SETS["en"].values).bonus == 75
    with pytest.raises(Refused, match="at most 7"):
        check_placement(VARIANTS["7sur8"], EMPTY_BOARD, "NOTARIES", across("NOTARIES"))


@pytest.mark.parametrize(("players", "second", "total"), [(16, 29, 40), (16, 30, 30), (15, 29, 30)])
def test_a_solo_needs_sixteen_players_and_no_equal(players, second, total):
    totals = after_round({str(number): 0 for number in range(players)}, {"0": 30, "1": second})

    assert (totals["0"], totals["2"]) == (total, 0)


def test_equals_share_a_rank():
    assert standings({"cy": 50, "ada": 150, "bo": 150}, top_total=200) == [
        Placing(1, "ada", 150, -50, 75),
        Placing(1, "bo", 150, -50, 75),
        Placing(3, "cy", 50, -150, 25),
    ]
