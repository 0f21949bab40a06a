"""What a room needs from the bag, scoring and the workers. No question has a side effect."""

from lettrine.request import BagRequest, ScoringRequest, WorkersRequest
from lettrine.rules import bag
from lettrine.rules.board import Board
from lettrine.rules.duplicate.position import RoundPosition
from lettrine.rules.duplicate.racks import with_another_rack, with_rack
from lettrine.rules.duplicate.tops import ScoredMove
from lettrine.rules.duplicate.variants import VARIANTS, VariantName, score_answer
from lettrine.rules.placement import Word
from lettrine.rules.tiles import Language


class DrawRack(BagRequest[RoundPosition | None], frozen=True, tag="draw_rack"):
    """Answered with null if the game is over. `another` replaces a rack that has no legal move."""

    game: str
    commitment: str
    nonces: tuple[str, ...]
    variant: VariantName
    position: RoundPosition
    another: bool


class ScoreAnswers(ScoringRequest[list[int]], frozen=True, tag="score_answers"):
    """Each answer is the words that it makes, the main one first."""

    variant: VariantName
    values: dict[str, int]
    answers: list[tuple[Word, ...]]


class FindBestMoves(WorkersRequest[tuple[ScoredMove, ...]], frozen=True, tag="find_best_moves"):
    """Answered with `best_among` all the legal moves, less those that score more than `at_most`."""

    lexicon_sha256: str
    language: Language
    variant: VariantName
    round: int
    board: Board
    rack: str
    at_most: int | None = None


def drawn_rack(question: DrawRack, seed: bytes) -> RoundPosition | None:
    draw = with_another_rack if question.another else with_rack
    return draw(question.position, VARIANTS[question.variant], bag.draw_key(seed, question.nonces))


def answer_scores(question: ScoreAnswers) -> list[int]:
    variant = VARIANTS[question.variant]
    return [score_answer(variant, words, question.values).total for words in question.answers]
