"""Engines, and bots seated at a `Table`, for the tests and the benchmarks."""

from functools import cache

from lettrine.engine.choice import MoveChoice, SkipChoice, SwapChoice
from lettrine.engine.generator import Generator, encoded, found_at, part_of, tiles_of
from lettrine.engine.kernels.compiling import cache_folder
from lettrine.engine.library import Engine
from lettrine.engine.position import Opponent, SeatPosition
from lettrine.lexicons.wordlist import WordList
from tests.support.table import Table
from tests.support.words import lexicon


@cache
def engine(language):
    """The engine of a built-in list. Its graphs are kept between runs, until a kernel changes."""
    return Engine.of_words(cache_folder() / "graphs", lexicon(language), language)


def small_engine(folder, words, language="en"):
    return Engine.of_words(folder, WordList.of(words.split()), language)


def real_table(language="en", rules="club", seats=2, seed=0):
    words = lexicon(language)
    return Table(language, rules, seats, seed.to_bytes(32), words, lexicon_sha256=words.sha256)


def position_at(table):
    """Return what the seat to move can see."""
    game = table.game
    seat, count = game.seats[game.to_move], len(game.seats)
    following = [(game.to_move + step) % count for step in range(1, count)]
    others = [game.seats[number] for number in following if number not in game.leavers]
    return SeatPosition(
        board=game.board,
        rack=seat.rack,
        bag=len(game.bag),
        score=seat.score,
        opponents=tuple(Opponent(len(other.rack), other.score) for other in others),
        tiles=game.setup.tiles,
        premiums=game.setup.board,
        rules=game.setup.rules,
        idle=seat.idle,
    )


def take(table, choice):
    """Put a choice through the rules, and return its event."""
    match choice:
        case MoveChoice():
            return table.lay(choice.tiles)
        case SwapChoice():
            return table.swap(choice.tiles)
        case SkipChoice():
            return table.skip()


def listed(graph, position):
    """Return each move's tiles, score and leave."""
    board, rack = encoded(position)
    moves = Generator(graph, position).moves(board, rack)
    found = [found_at(moves, index) for index in range(len(moves))]
    return [(tiles_of(board, move), move.score, part_of(rack, move.kept).decode()) for move in found]
