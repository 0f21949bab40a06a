import pytest

from lettrine.rules.board import EMPTY_BOARD, Tile
from lettrine.rules.notation import parse_start, start_name, tiles_of
from tests.support.table import diagram

CAT = diagram("CAT", "G8")


@pytest.mark.parametrize(
    ("english", "french", "row", "col", "across"),
    [
        ("8D", "H4", 7, 3, True),
        ("D8", "4H", 7, 3, False),
        ("1O", "A15", 0, 14, True),
        ("A15", "1O", 14, 0, False),
    ],
)
def test_a_name_gives_a_square_and_a_direction(english, french, row, col, across):
    for name, language in [(english, "en"), (french, "fr")]:
        assert parse_start(name, language) == (row, col, across)
        assert start_name(row, col, across, language) == name


def test_a_name_may_be_in_lower_case():
    assert parse_start("8d") == (7, 3, True)


@pytest.mark.parametrize("name", ["", "8", "H", "8H8", "HH", "8P", "0A", "A16", "8 H"])
def test_what_names_no_square_is_an_error(name):
    with pytest.raises(ValueError, match=r"not a square|off the board"):
        parse_start(name)


def test_the_same_name_lays_other_squares_in_french():
    assert tiles_of(EMPTY_BOARD, "8D", "ON", "en") == (Tile(7, 3, "O"), Tile(7, 4, "N"))
    assert tiles_of(EMPTY_BOARD, "8D", "ON", "fr") == (Tile(3, 7, "O"), Tile(4, 7, "N"))


@pytest.mark.parametrize("word", ["BAt", "B.t"])
def test_a_written_move_gives_only_its_new_tiles(word):
    assert tiles_of(CAT, "H7", word) == (Tile(6, 7, "B"), Tile(8, 7, "T", blank=True))


@pytest.mark.parametrize(
    ("start", "word", "why"),
    [
        ("H7", "BIT", "H8 holds A"),
        ("8G", "....", "J8 is empty"),
        ("8N", "DOG", "off the board"),
        ("A14", "DOG", "off the board"),
    ],
)
def test_a_written_move_that_does_not_fit_says_why(start, word, why):
    with pytest.raises(ValueError, match=why):
        tiles_of(CAT, start, word)
