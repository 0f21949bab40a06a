"""The best moves of duplicate, beside the rules' own choice among the plain generator's moves."""

from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lettrine.engine import generator as generator_module
from lettrine.engine.graph.build import build_graph
from lettrine.engine.kernels.search import find_moves
from lettrine.engine.prepare import warm_up
from lettrine.engine.slurs import slurs
from lettrine.engine.tops import best_duplicate_moves
from lettrine.rules.board import EMPTY_BOARD, with_tiles
from lettrine.rules.duplicate.questions import FindBestMoves
from lettrine.rules.duplicate.tops import ScoredMove, best_among
from lettrine.rules.duplicate.variants import VARIANTS
from tests.support.plain_moves import PlainGenerator
from tests.support.table import diagram
from tests.support.words import lexicon
from tests.unit.engine.seats import engine, small_engine


class Finders:
    """An engine with its graph in memory, and the plain generator on the same words."""

    def __init__(self, words):
        self.plain, self._graph = PlainGenerator(words), build_graph(words)

    def graph(self):
        return self._graph

    def agree(self, board, rack, variant, language="en", at_most=None):
        """Return the best moves, once both have found the same."""
        number, rules = 1 if board == EMPTY_BOARD else 2, VARIANTS[variant]
        moves = [
            ScoredMove(play.tiles, play.score + rules.bonuses.get(len(play.tiles), 0))
            for play in self.plain.moves(board, rack, language)
            if len(play.tiles) <= rules.most_laid
        ]
        best = best_duplicate_moves(self, FindBestMoves("", language, variant, number, board, rack, at_most))
        assert best == best_among(
            [move for move in moves if at_most is None or move.score <= at_most], number
        )
        return best


@cache
def some_french():
    random = Random(1)
    return Finders([word for word in lexicon("fr") if len(word) < 3 or random.random() < 0.01])


def question(rack, variant="standard", board=EMPTY_BOARD):
    return FindBestMoves("", "en", variant, 1 if board == EMPTY_BOARD else 2, board, rack)


@pytest.mark.parametrize("variant", VARIANTS)
def test_real_words_give_the_plain_generators_best_moves_with_no_blank_one_or_two(variant):
    board = EMPTY_BOARD
    for rack in ("??AEIRST", "EUNLOSTA", "?EEMRSAI", "KWXEAZIU"):
        best = some_french().agree(board, rack[: VARIANTS[variant].rack_size], variant, "fr")
        board = with_tiles(board, best[0].tiles)


# Three letters make many equal scores, and long words that use the whole rack.
@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(
    words=st.sets(
        st.text("AEK", min_size=7, max_size=9) | st.text("AEK", min_size=2, max_size=3), max_size=30
    ),
    variant=st.sampled_from(list(VARIANTS)),
    seed=st.integers(0, 1000),
)
def test_any_lexicon_rack_and_ceiling_give_the_plain_generators_best_moves(words, variant, seed):
    finders, board, random = Finders(words), EMPTY_BOARD, Random(seed)
    for _ in range(4):
        size = random.choice([VARIANTS[variant].rack_size] * 3 + [random.randrange(7)])
        rack = "".join(random.sample("AAAEEEKKK??", size))
        at_most = random.choice([None, None, random.randrange(80)])
        if best := finders.agree(board, rack, variant, at_most=at_most):
            board = with_tiles(board, random.choice(best).tiles)


def test_eight_tiles_earn_75_in_7et8_and_are_not_laid_in_7sur8():
    finders = Finders(["NOTARIES", "SENIOR", "ORATES", "RETAINS"])
    tops = [finders.agree(EMPTY_BOARD, "NOTARIES", variant)[0] for variant in ("7et8", "7sur8")]

    assert [(len(top.tiles), top.score) for top in tops] == [(8, 54 + 75), (7, 16 + 50)]


def test_each_place_for_a_blank_is_a_move_of_its_own():
    best = Finders(["AA"]).agree(EMPTY_BOARD, "A??", "standard")

    assert [move.score for move in best] == [2, 2, 2, 2, 0, 0]


def test_a_move_may_score_as_much_as_the_ceiling_but_no_more():
    finders = Finders(["AT", "CAT"])
    tops = [finders.agree(EMPTY_BOARD, "CAT", "standard", at_most=most)[:1] for most in (10, 9, 3)]

    assert [[move.score for move in top] for top in tops] == [[10], [4], []]


def test_the_words_that_bots_avoid_can_be_tops(tmp_path):
    word = min(word for word in slurs("en") if len(word) <= 7)
    best = best_duplicate_moves(small_engine(tmp_path, word), question(word))

    assert "".join(tile.letter for tile in best[0].tiles) == word


def test_eight_tiles_that_outgrow_the_searchs_memory_start_again_with_more(monkeypatch):
    asked = question("??AEINRS", "7et8", diagram("HOUSE", "F8"))
    expected = best_duplicate_moves(engine("en"), asked)
    monkeypatch.setattr(generator_module, "_FIRST_ROOM", 4)
    monkeypatch.setattr(generator_module, "_room", generator_module._Room())

    assert best_duplicate_moves(engine("en"), asked) == expected


def test_warming_up_leaves_nothing_to_compile():
    warm_up()
    compiled = list(find_moves.signatures)
    best_duplicate_moves(engine("en"), question("?AEINRST", "7et8"))

    assert find_moves.signatures == compiled


@pytest.mark.parametrize("rack", ["A" * 9, "é"])
def test_a_rack_that_a_kernel_could_not_read_safely_is_refused(rack):
    with pytest.raises(ValueError, match="up to 8"):
        best_duplicate_moves(Finders(["AT"]), question(rack, "7et8"))
