"""Engines, and bots seated at a `Table`, for the tests and the benchmarks."""

from functools import cache

from msgspec.structs import replace

from lettrine.engine.bots import choose
from lettrine.engine.choice import MoveChoice, SkipChoice, SwapChoice
from lettrine.engine.coach import judge_turn
from lettrine.engine.generator import Generator, encoded, found_at, part_of, tiles_of
from lettrine.engine.kernels.compiling import cache_folder
from lettrine.engine.library import Engine
from lettrine.engine.position import Opponent, SeatPosition, alone
from lettrine.formats.log_file import LogFile
from lettrine.formats.log_sheet import sheet_of_log
from lettrine.lexicons.wordlist import WordList
from lettrine.messages.reviews import Review
from lettrine.rules.presets import PRESETS
from lettrine.rules.tiles import TILE_SETS, TileSet
from lettrine.workers.findings import with_findings
from lettrine.workers.played_turns import costliest, looked_ahead, played_turns
from tests.support.logs import chained
from tests.support.table import Table
from tests.support.words import lexicon


@cache
def engine(language):
    """The engine of a built-in list. Its graphs are kept between runs, until a kernel changes."""
    return engine_of(lexicon(language), language)


def engine_of(words, language):
    return Engine.of_words(cache_folder() / "graphs", words, language)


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


def ending(board, rack, other):
    """Return a position whose set of tiles is just what is in sight."""
    tiles = ["?" if square.islower() else square for square in "".join(board).replace(".", "") + rack + other]
    return replace(
        alone(board, rack, "en", PRESETS["club"]),
        bag=0,
        opponents=(Opponent(len(other), 0),),
        tiles=TileSet({tile: tiles.count(tile) for tile in set(tiles)}, TILE_SETS["en"].values),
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


def self_played(language, rules, seed, level="expert"):
    """Yield the table before each turn of a game between two bots."""
    table = real_table(language, rules, seed=seed).start()
    while not table.game.over:
        yield table
        take(table, choose(engine(language), position_at(table), level, table.game.turn, 0))


def listed(graph, position):
    """Return each move's tiles, score and leave."""
    board, rack = encoded(position)
    moves = Generator(graph, position).moves(board, rack)
    found = [found_at(moves, index) for index in range(len(moves))]
    return [(tiles_of(board, move), move.score, part_of(rack, move.kept).decode()) for move in found]


def sheet_at(table):
    return sheet_of_log(LogFile(chained(table.events), {}))


def reviewed(sheet, ahead=True):
    """Return a review as the workers make it. Without `ahead`, stop at its first results."""
    turns, verdicts = played_turns(sheet), {}

    def judge(asked):
        verdicts.update({entry: judge_turn(engine(sheet.language), turn) for entry, turn in asked.items()})

    judge(looked_ahead(turns) if ahead else turns)
    judge(costliest(turns, verdicts))
    return with_findings(Review("", "done", sheet.language, sheet.turns, sheet.turns), sheet, verdicts)
