import pytest
from fsrs import Rating

from lettrine.engine.slurs import slurs
from lettrine.lexicons.builtin import shipped
from lettrine.messages.advice import WeighedTurn
from lettrine.messages.reviews import Review, ReviewedTurn, Suggestion
from lettrine.records.missed_words import misses_in
from lettrine.records.training_requests import grade_of, question_of
from lettrine.rules.board import Tile


def tiles(word):
    return tuple(Tile(7, col, letter) for col, letter in enumerate(word))


def move(word):
    return WeighedTurn("move", tiles(word), 20, 20, 0.5, word, "8A", "")


def reviewed(seat, played, best, lost, top="AT"):
    scores = (Suggestion(tiles(top), top, "8A", 70, ""),)
    return ReviewedTurn(0, 0, seat, 0, 0, scores, 0.5, (move(best),), move(played), lost)


def test_a_miss_is_a_bingo_not_played_or_another_word_that_was_far_better():
    turns = (
        reviewed(0, "AT", "QI", 3, top="RETAINs"),
        reviewed(0, "AT", "ZAX", 15),
        reviewed(0, "AT", "SLIGHT", 9),
        reviewed(0, "SAME", "SAME", 30),
        reviewed(0, "NASTIER", "NASTIER", 0, top="STAINER"),
        reviewed(1, "AT", "THEIRS", 40),
    )

    assert [miss.word for miss in misses_in(Review("r", "done", "en", 6, 6, turns), "g", 0)] == [
        "RETAINS",
        "ZAX",
    ]


@pytest.mark.parametrize(
    ("given", "seconds", "grade"),
    [
        ("AT TA", 2, Rating.Easy),
        ("AT TA", 14, Rating.Good),
        ("AT TA", 28, Rating.Hard),
        ("AT TA", 29, Rating.Again),
        ("AT", 2, Rating.Again),
        ("AT TA TT", 2, Rating.Again),
    ],
)
def test_an_answer_needs_every_word_and_no_other_in_time(given, seconds, grade):
    assert grade_of(question_of(shipped()["en"], ["AT", "TA"]), set(given.split()), 1000 * seconds) == grade


def test_a_slur_is_never_asked():
    assert question_of(shipped()["en"], [min(slurs("en"))]) is None
