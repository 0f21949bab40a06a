import pytest

from lettrine.engine.advice import advise
from lettrine.engine.first_puzzles import first_puzzles
from lettrine.engine.position import facing
from lettrine.engine.puzzles import puzzle_in, self_played
from lettrine.messages.advice import Theme
from lettrine.rules.presets import PRESETS
from tests.support.table import diagram
from tests.unit.engine.seats import engine, small_engine

HOUSE = diagram("HOUSE", "F8")


def test_a_puzzle_has_one_move_far_ahead_and_names_its_themes(tmp_path):
    puzzle = puzzle_in(small_engine(tmp_path, "HOUSES RETAINS AH"), HOUSE, "TRAINES")
    assert (puzzle.answer.word, puzzle.themes, puzzle.rack) == ("RETAINS", ("bingo", "hook"), "AEINRST")
    assert puzzle.lead > 10


@pytest.mark.parametrize(
    ("words", "board", "rack"),
    [
        ("HOUSES RETAINS RETINAS", HOUSE, "AEINRST"),
        ("HOUSES RETAINS", HOUSE, "AEINRS"),
        ("HOUSES RETAINS", HOUSE, "ZZZZZZZ"),
        ("HOUSES", HOUSE, "IIUUVVW"),
        ("WOPS RETAINS", diagram("WOP", "H8"), "AEINRST"),
    ],
    ids=["two answers", "a short rack", "impossible", "a swap", "a slur"],
)
def test_other_positions_are_no_puzzles(tmp_path, words, board, rack):
    assert puzzle_in(small_engine(tmp_path, words), board, rack) is None


def test_self_play_finds_as_many_as_are_asked_for_or_gives_up(tmp_path):
    assert len({puzzle.board for puzzle in self_played(engine("fr"), 7, 3)}) == 3
    assert self_played(small_engine(tmp_path, "ZZZ"), 7, 2) == []


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_first_puzzles_hold_for_this_list_and_these_leaves(language):
    puzzles = first_puzzles(language)
    for theme in Theme.__args__:
        assert sum(theme in puzzle.themes and puzzle.common for puzzle in puzzles) >= 10
    for puzzle in puzzles[::5]:
        position = facing(puzzle.board, puzzle.rack, language, PRESETS["club"])
        best, second = advise(engine(language), position, seconds=0, count=2, slurs=True).best
        assert best.tiles == puzzle.answer.tiles, "run python -m scripts.make_puzzles"
        assert best.equity - second.equity >= 10
