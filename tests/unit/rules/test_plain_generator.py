"""The plain generator agrees with an outside count, and the rules agree with the plain generator."""

from itertools import permutations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lettrine.errors import Refused
from lettrine.rules.board import EMPTY_BOARD, PREMIUMS, Tile, with_tiles
from lettrine.rules.events import Moved, Skipped, Swapped
from lettrine.rules.placement import words_made
from lettrine.rules.score import score_move
from lettrine.rules.tiles import TILE_SETS
from tests.support import shared_data
from tests.support.plain_moves import PlainGenerator, Play
from tests.support.table import Table, diagram

# A made-up language of few letters, each of another value, in which a small lexicon fills a board.
LETTERS = "ADKQ"
quick = settings(max_examples=6, derandomize=True, deadline=None, database=None)


@pytest.fixture(scope="module")
def enable():
    return PlainGenerator(shared_data.enable_words())


@pytest.fixture(scope="module")
def made_up():
    random = Random(1)
    return PlainGenerator("".join(random.choices(LETTERS, k=n)) for n in range(2, 10) for _ in range(20))


def score_by_the_rules(board, tiles, lexicon, language="en", bonus=0):
    """Return None if the rules do not allow the move."""
    try:
        words = words_made(board, tiles)
    except Refused:
        return None
    if any(word.text.upper() not in lexicon for word in words):
        return None
    return score_move(words, TILE_SETS[language].values, PREMIUMS, bonus).total


def random_rack(random):
    return "".join(random.choices(LETTERS, k=6)) + random.choice(LETTERS + "?")


def every_row_of_squares(board, length):
    """Yield each way to take `length` empty squares of a line, passing over none."""
    for at, across in product(range(15), (True, False)):
        line = [(at, step) if across else (step, at) for step in range(15)]
        free = [(row, col) for row, col in line if board[row][col] == "."]
        yield from (free[start : start + length] for start in range(len(free) - length + 1))


@pytest.mark.parametrize("line", range(0, 300, 43))
def test_it_finds_the_moves_and_scores_that_another_generator_counted(enable, line):
    position = shared_data.positions()[line]
    scores = [play.score for play in enable.moves(position["board"], position["rack"], "en", 50)]
    counted = position["plays"], position["score_sum"], position["top_score"]
    assert (len(scores), sum(scores), max(scores, default=0)) == counted


def test_one_tile_that_makes_two_words_is_listed_once():
    board = diagram(
        """
        AT
        X.
        """,
        "H8",
    )
    plays = PlainGenerator(["XI", "TI"]).moves(board, "I")
    assert plays == [Play((Tile(8, 8, "I"),), 13)]


def test_the_best_of_equal_moves_is_the_first_in_reading_order():
    assert PlainGenerator(["AT"]).best(EMPTY_BOARD, "TA") == Play((Tile(6, 7, "A"), Tile(7, 7, "T")), 4)


def test_playing_out_swaps_when_stuck_and_skips_when_it_cannot():
    generator = PlainGenerator(["AT"])
    table = Table(words=generator.words).position(racks=["AT", "Q"], bag="VVW").play_out(generator)
    assert [type(event) for event in table.events[4:6]] == [Moved, Swapped]
    table = Table(words=generator.words).position(racks=["V", "Q"], bag="").play_out(generator)
    assert [type(event) for event in table.events[4:-1]] == [Skipped] * 6


@quick
@given(random=st.randoms(use_true_random=True), language=st.sampled_from(["en", "fr"]))
def test_the_rules_allow_generated_moves_and_give_them_the_same_scores(made_up, random, language):
    board = EMPTY_BOARD
    for _ in range(12):
        plays = made_up.moves(board, random_rack(random), language, 50)
        for play in plays[:20] + plays[20::10]:
            tiles = random.sample(play.tiles, len(play.tiles))
            assert score_by_the_rules(board, tiles, made_up.words, language, 50) == play.score
        if plays:
            board = with_tiles(board, random.choice(plays[:10]).tiles)
    assert board != EMPTY_BOARD


@quick
@given(random=st.randoms(use_true_random=True), turns=st.integers(0, 8))
def test_the_rules_allow_no_move_that_is_not_generated(made_up, random, turns):
    board = EMPTY_BOARD
    for _ in range(turns):
        if play := made_up.best(board, random_rack(random)):
            board = with_tiles(board, play.tiles)
    rack = "".join(random.sample(LETTERS, 3))
    tried = {
        tuple(Tile(*square, letter) for square, letter in zip(squares, letters, strict=True))
        for length in (1, 2, 3)
        for squares in every_row_of_squares(board, length)
        for letters in permutations(rack, length)
    }
    allowed = {tiles for tiles in tried if score_by_the_rules(board, tiles, made_up.words) is not None}
    assert allowed == {play.tiles for play in made_up.moves(board, rack)}
