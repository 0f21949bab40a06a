"""Moves in a game. Placement and scoring alone are in `tests/vectors/scores.json`."""

import pytest

from lettrine.rules.board import Tile
from lettrine.rules.score import WordScore
from tests.support.table import Table, diagram
from tests.unit.rules.refusals import refused

CAT = diagram("CAT", "G8")


def test_a_move_lays_its_tiles_adds_its_score_and_refills_the_rack():
    table = Table(words={"HO", "AH", "TO"}).position(CAT, ["HOQUIRS"], bag="EEEEE", scores=[5, 10])
    moved = table.move("9H HO")
    assert (moved.seat, moved.score, moved.drawn) == (0, 14, "EE")
    assert table.game.board == diagram(
        """
        CAT
        .HO
        """,
        "G8",
    )
    assert (sorted(table.racks[0]), table.game.bag, table.scores) == (sorted("QUIRSEE"), "EEE", [19, 10])


def test_a_move_records_where_each_word_starts_and_what_it_scored():
    assert Table().position(CAT, ["BUSEEEE"]).move("J6 BUS").words == (
        WordScore("BUS", row=5, col=9, across=False, score=11),
        WordScore("CATS", row=7, col=6, across=True, score=6),
    )


def test_the_rack_is_refilled_only_as_far_as_the_bag_allows():
    table = Table().position(CAT, ["BUSEEEE"], bag="Z")
    assert table.move("J6 BUS").drawn == "Z"
    assert (sorted(table.racks[0]), table.game.bag, table.game.status) == (sorted("EEEEZ"), "", "playing")


def test_the_centre_must_still_be_covered_after_the_first_player_skips():
    table = Table().position(racks=["AEINRST", "CATEEEE"])
    table.skip()
    with refused("centre_not_covered"):
        table.move("1A CAT")
    assert table.move("8G CAT").score == 10


@pytest.mark.parametrize(
    ("rack", "written"),
    [("CATSEEE", "8G DOG"), ("TOEEEEE", "8G TOT"), ("CATEEEE", "8G CaT"), ("C?TEEEE", "8G CAT")],
    ids=["a missing letter", "a letter twice", "a missing blank", "a blank laid as a real letter"],
)
def test_tiles_must_come_from_the_rack(rack, written):
    with refused("tiles_not_on_rack"):
        Table().position(racks=[rack]).move(written)


def test_a_move_cannot_lay_more_than_seven_tiles():
    with refused("tiles_not_on_rack"):
        Table().position(racks=["PAINTER"]).move("8A PAINTERS")


def test_a_blank_leaves_the_rack_and_stays_its_letter_for_good():
    table = Table(words={"CAT", "AX"}).position(racks=["CA?TEEE", "XEEEEEE"], bag="OOOOO")
    table.move("8G CaT")
    assert sorted(table.racks[0]) == sorted("AEEEOOO")
    assert table.move("H8 .X").words == (WordScore("aX", row=7, col=7, across=False, score=8),)


@pytest.mark.parametrize(
    ("letter", "blank"), [("", True), ("?", True), (".", True), ("ES", True), ("?", False), ("ES", False)]
)
def test_a_tile_that_does_not_stand_for_one_letter_is_refused(letter, blank):
    with refused("invalid_request"):
        Table().position(CAT, ["?ESEEEE"]).lay([Tile(7, 9, letter, blank)])


@pytest.mark.parametrize(
    ("lexicon", "invalid"),
    [({"AH", "TO"}, ("HO",)), ({"HO", "AH"}, ("TO",)), (set(), ("HO", "AH", "TO"))],
)
def test_every_word_made_must_be_in_the_lexicon_and_all_that_are_not_are_named(lexicon, invalid):
    with refused("invalid_words") as caught:
        Table(words=lexicon).position(CAT, ["H?EEEEE"]).move("9H Ho")
    assert caught.value.words == invalid


def test_a_word_is_the_whole_run_and_not_only_the_tiles_laid():
    with refused("invalid_words") as caught:
        Table(words={"CAT", "DO"}).position(CAT, ["DOEEEEE"]).move("8J DO")
    assert caught.value.words == ("CATDO",)


def test_a_bad_word_made_twice_is_named_once():
    board = diagram(
        """
        AX
        X.
        """,
        "H8",
    )
    with refused("invalid_words") as caught:
        Table(words={"AX"}).position(board, ["ZEEEEEE"]).move("9H .Z")
    assert caught.value.words == ("XZ",)


def test_words_that_hold_no_new_tile_are_not_looked_up():
    assert Table(words={"AX"}).position(CAT, ["XEEEEEE"]).move("H8 .X").score == 9
