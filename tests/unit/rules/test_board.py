from lettrine.rules.board import EMPTY_BOARD, PREMIUMS, Tile, with_tiles
from tests.support.table import diagram


def test_the_top_left_quarter_has_its_premium_squares():
    assert [row[:8] for row in PREMIUMS[:8]] == [
        "T..d...T",
        ".D...t..",
        "..D...d.",
        "d..D...d",
        "....D...",
        ".t...t..",
        "..d...d.",
        "T..d...D",
    ]


def test_the_other_quarters_mirror_it():
    assert [len(row) for row in PREMIUMS] == [15] * 15
    assert PREMIUMS[::-1] == PREMIUMS
    assert tuple(row[::-1] for row in PREMIUMS) == PREMIUMS


def test_a_tile_shows_in_upper_case_and_a_blank_in_lower_case():
    board = with_tiles(EMPTY_BOARD, [Tile(7, 3, "A"), Tile(7, 4, "T", blank=True)])
    assert board == diagram("At", "D8")
    assert board[7] == "...At.........."
