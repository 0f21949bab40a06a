"""Anagram drills, and the cards by which their questions come back."""

from typing import Literal

from msgspec import Struct

from lettrine.lexicons.info import LexiconInfo
from lettrine.request import RecordsRequest

DrillKind = Literal["length", "probability", "short", "missed", "due"]


class Miss(Struct, frozen=True):
    """Where a player could have played `word`, for `score` points."""

    game: str
    turn: int
    word: str
    score: int


class Question(Struct, frozen=True):
    """Find all `words` within `seconds`. `letters` are theirs, in alphabetical order."""

    letters: str
    words: list[str]
    seconds: int
    missed: Miss | None = None


class Drill(Struct, frozen=True):
    """`total` counts all the questions of this kind, and `next` is the `after` of the next drill, if any.

    `unreviewed` are recent games that could give missed words once they are reviewed.
    """

    lexicon: str
    kind: DrillKind
    questions: list[Question]
    total: int
    next: int | None = None
    unreviewed: tuple[str, ...] = ()


class MakeDrill(RecordsRequest[Drill], frozen=True, tag="make_drill"):
    player: str | None
    lexicon: LexiconInfo
    kind: DrillKind
    length: int | None
    after: int
    limit: int


class Marked(Struct, frozen=True):
    """An answer is `right` if it has every word and no other, in time. The letters come back at `due`."""

    letters: str
    right: bool
    missed: list[str]
    wrong: list[str]
    due: int


class AnswerQuestion(RecordsRequest[Marked], frozen=True, tag="answer_question"):
    """`letters` and `words` are as the player typed them."""

    player: str
    id: str
    lexicon: LexiconInfo
    letters: str
    words: list[str]
    milliseconds: int


class Deck(Struct, frozen=True):
    """A player's cards in one lexicon. `due` of them wait now, and the first is due at `next_due`."""

    lexicon: str
    cards: int
    due: int
    next_due: int


class ListDecks(RecordsRequest[list[Deck]], frozen=True, tag="list_decks"):
    player: str


class DeleteDeck(RecordsRequest[None], frozen=True, tag="delete_deck"):
    player: str
    lexicon: str


class TrainingCard(Struct, frozen=True):
    lexicon: str
    letters: str
    answers: int
    right: int
    answered_at: int
    due: int


class ExportCards(RecordsRequest[list[TrainingCard]], frozen=True, tag="export_cards"):
    """Answered with a page of those that follow `after`: a card's lexicon, a space and its letters."""

    player: str
    after: str
