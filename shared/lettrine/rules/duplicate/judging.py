"""Judging a round's answers. However many there are, the dictionary and scoring are each asked once."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from lettrine.rules.board import EMPTY_BOARD, Tile, with_tiles
from lettrine.rules.duplicate.events import Entrant, JudgedAnswer, RoomCreated, RoundClosed
from lettrine.rules.duplicate.questions import ScoreAnswers
from lettrine.rules.duplicate.room import Room
from lettrine.rules.duplicate.standings import solo_of
from lettrine.rules.duplicate.variants import check_placement
from lettrine.rules.placement import Word, words_made
from lettrine.rules.questions import CheckWords, InvalidWords

Tiles = tuple[Tile, ...]
"""In board order. A player who passes lays none."""


class GivenAnswer(Struct, frozen=True, gc=False):
    id: str
    tiles: Tiles


class Judging(Struct, frozen=True):
    """The different moves among some answers: who made each, and the words of all but a pass."""

    players: dict[Tiles, dict[str, str]]
    words: dict[Tiles, tuple[Word, ...]]
    check_words: CheckWords
    score_answers: ScoreAnswers


def judging_of(room: Room, answers: Mapping[str, GivenAnswer]) -> Judging:
    """`answers` are by player. Raise Refused if one is badly placed."""
    setup, position = room.setup, room.position
    players: dict[Tiles, dict[str, str]] = {}
    for player, answer in sorted(answers.items()):
        players.setdefault(answer.tiles, {})[player] = answer.id
    words = {
        tiles: check_placement(room.variant, position.board, position.rack, tiles)
        for tiles in players
        if tiles
    }
    doubtful = {word.text.upper() for made in words.values() for word in made} - _sheet_words(setup)
    return Judging(
        players,
        words,
        CheckWords(setup.lexicon_sha256, tuple(sorted(doubtful))),
        ScoreAnswers(setup.variant, setup.tiles.values, list(words.values())),
    )


def judged(
    room: Room, judging: Judging, invalid: InvalidWords, scores: Sequence[int]
) -> tuple[JudgedAnswer, ...]:
    """Return the best first. None scores more than the top, which only a sheet's top could allow."""
    unknown, score_of = set(invalid.words), dict(zip(judging.words, scores, strict=True))
    answers = []
    for tiles, players in judging.players.items():
        made = dict.fromkeys([word.text.upper() for word in judging.words.get(tiles, ())])
        wrong = tuple([word for word in made if word in unknown])
        score = 0 if wrong else min(score_of.get(tiles, 0), room.best[0].score)
        answers.append(JudgedAnswer(tiles, score, players, wrong))
    return tuple(sorted(answers, key=lambda answer: (-answer.score, answer.tiles)))


def round_closed(room: Room, late: Sequence[Entrant], answers: tuple[JudgedAnswer, ...]) -> RoundClosed:
    scores = {player: answer.score for answer in answers for player in answer.players}
    solo = solo_of(scores, len(room.totals) + len(late))
    return RoundClosed(room.position.round, answers, tuple(late), solo)


def _sheet_words(setup: RoomCreated) -> set[str]:
    """A sheet may come from a larger lexicon than the room's, so the words that its tops make are valid."""
    board, words = EMPTY_BOARD, set()
    for given in setup.sheet:
        words |= {word.text.upper() for word in words_made(board, given.top.tiles)}
        board = with_tiles(board, given.top.tiles)
    return words
