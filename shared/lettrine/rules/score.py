"""What moves and racks are worth."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from lettrine.rules.board import Board
from lettrine.rules.placement import Word
from lettrine.rules.tiles import RACK_SIZE

LETTER_FACTORS = {"d": 2, "t": 3}
WORD_FACTORS = {"D": 2, "T": 3}


class WordScore(Struct, frozen=True, gc=False):
    """A word, with blanks in lower case; its first square; and its points."""

    word: str
    row: int
    col: int
    across: bool
    score: int


class MoveScore(Struct, frozen=True, gc=False):
    words: tuple[WordScore, ...]
    bonus: int
    total: int


def score_move(
    words: Sequence[Word], values: Mapping[str, int], premiums: Board, seven_tile_bonus: int
) -> MoveScore:
    """Score the words of one move, the main one first."""
    scores = tuple([_score_word(word, values, premiums) for word in words])
    bonus = seven_tile_bonus if len(words[0].fresh) == RACK_SIZE else 0
    return MoveScore(scores, bonus, sum([word.score for word in scores]) + bonus)


def rack_value(rack: str, values: Mapping[str, int]) -> int:
    return sum(values[tile] for tile in rack)


def premium_under(word: Word, at: int, premiums: Board) -> str:
    return premiums[word.row][word.col + at] if word.across else premiums[word.row + at][word.col]


def _score_word(word: Word, values: Mapping[str, int], premiums: Board) -> WordScore:
    # A blank is in lower case, so it has no entry in `values`.
    points = [values.get(letter, 0) for letter in word.text]
    factor = 1
    for at in word.fresh:
        premium = premium_under(word, at, premiums)
        points[at] *= LETTER_FACTORS.get(premium, 1)
        factor *= WORD_FACTORS.get(premium, 1)
    return WordScore(word.text, word.row, word.col, word.across, sum(points) * factor)
