"""The short game that the rules page teaches by. The rules themselves place and score it."""

from msgspec import Struct

from lettrine.rules.board import EMPTY_BOARD, PREMIUMS, Board, with_tiles
from lettrine.rules.notation import tiles_of
from lettrine.rules.placement import Word, words_made
from lettrine.rules.score import LETTER_FACTORS, WORD_FACTORS, MoveScore, premium_under, score_move
from lettrine.rules.tiles import TILE_SETS, Language, TileSet

# An opening, a longer word, a crossing, a word alongside, and a blank.
_MOVES: dict[Language, tuple[str, ...]] = {
    "en": ("8F PLAY", "8F PLAYED", "H6 GRAIN", "9J NOW", "6E sONG"),
    "fr": ("H6 JOUE", "H6 JOUEUR", "8F FLUTE", "I10 NEZ", "F5 nEUF"),
}


class Example(Struct, frozen=True):
    """`sums` shows, word by word, how the score comes about."""

    start: str
    before: Board
    after: Board
    score: MoveScore
    sums: list[str]


class Lessons(Struct, frozen=True):
    tiles: TileSet
    premiums: Board
    examples: list[Example]


def lessons(language: Language) -> Lessons:
    board, tile_set, examples = EMPTY_BOARD, TILE_SETS[language], []
    for move in _MOVES[language]:
        start, word = move.split()
        tiles = tiles_of(board, start, word, language)
        words = words_made(board, tiles)
        score = score_move(words, tile_set.values, PREMIUMS, 0)
        sums = [_sum_of(word, tile_set) for word in words]
        examples.append(Example(start, board, with_tiles(board, tiles), score, sums))
        board = examples[-1].after
    return Lessons(tile_set, PREMIUMS, examples)


def _sum_of(word: Word, tile_set: TileSet) -> str:
    terms, factors = [str(tile_set.values.get(letter, 0)) for letter in word.text], ""
    for at in word.fresh:
        premium = premium_under(word, at, PREMIUMS)
        terms[at] += f"×{LETTER_FACTORS[premium]}" if premium in LETTER_FACTORS else ""
        factors += f" × {WORD_FACTORS[premium]}" if premium in WORD_FACTORS else ""
    return f"({' + '.join(terms)}){factors}" if factors else " + ".join(terms)
