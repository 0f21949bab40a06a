from lettrine.engine.analysis import best_moves
from lettrine.engine.position import alone
from lettrine.engine.summary import summarise
from lettrine.rules.board import EMPTY_BOARD
from lettrine.rules.notation import tiles_of
from lettrine.rules.presets import PRESETS, Rules
from tests.support.table import diagram
from tests.unit.engine.seats import engine, small_engine

CLUB = PRESETS["club"]


def test_a_candidate_names_its_word_its_square_and_its_leave(tmp_path):
    board = diagram("FEU", "G8")
    for language, square, score in [("en", "8G", 14), ("fr", "H7", 16)]:
        (best,) = best_moves(small_engine(tmp_path, "FEUX", language), alone(board, "XS", language, CLUB), 3)
        assert (best.word, best.square, best.score, best.leave) == ("FEUX", square, score, "S")
        assert best.tiles == tiles_of(board, square, "FEUX", language)
        assert best.equity > best.score


def test_moves_are_ranked_by_score_or_by_equity():
    position = alone(diagram("HOUSE", "F8"), "?BFGVWO", "en", CLUB)
    by_score, by_equity = (best_moves(engine("en"), position, 10, by) for by in ("score", "equity"))
    top = summarise(engine("en"), position, 10).best
    assert [move.score for move in by_score] == [move.score for move in top]
    assert [move.equity for move in by_equity] == sorted((move.equity for move in by_equity), reverse=True)
    assert by_equity[0].equity > by_score[0].equity


def test_a_slur_is_legal_but_never_suggested(tmp_path):
    small, position = small_engine(tmp_path, "WOP OP"), alone(EMPTY_BOARD, "WOP", "en", CLUB)
    assert summarise(small, position, 1).best[0].word == "WOP"
    assert {move.word for move in best_moves(small, position, 99)} == {"OP"}


def test_a_bluff_on_the_board_can_be_played_around_but_not_extended(tmp_path):
    position = alone(diagram("XQA", "G8"), "ST", "en", CLUB)
    assert {move.word for move in best_moves(small_engine(tmp_path, "AS"), position, 99)} == {"AS"}


def test_a_blank_is_worth_more_the_larger_the_bonus(tmp_path):
    small = small_engine(tmp_path, "AT")
    positions = [alone(EMPTY_BOARD, "AT?", "en", Rules(seven_tile_bonus=bonus)) for bonus in (0, 25, 50)]
    none, half, whole = (best_moves(small, position, 1)[0].equity for position in positions)
    assert none < half < whole
