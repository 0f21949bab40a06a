"""Matches through the real rules. A player is a function from a position and a seed to a turn.

Each deal is played twice, with the seats exchanged. Seeds and counts are fixed, and `master` stops
at a count of searches, so every run gives the same scores.
"""

import statistics
import time

from lettrine.engine.bots import choose
from lettrine.engine.choice import MoveChoice, SkipChoice, SwapChoice
from lettrine.engine.generator import found_at, tiles_of
from lettrine.engine.judge import Judge
from tests.bench.measure import report
from tests.unit.engine.seats import engine, position_at, real_table, take

MASTER_SEARCHES = 5000


def bot(language, level):
    return lambda position, seed: choose(engine(language), position, level, seed, 60, MASTER_SEARCHES)


def top_score(language):
    """Always the most points, with no thought for the leave. With no move, swap all that can be."""

    def player(position, _seed):
        judge = Judge(engine(language), position)
        moves = judge.own_moves()
        if len(moves):
            return MoveChoice(tiles_of(judge.board, found_at(moves, moves["score"].argmax())))
        return SwapChoice(position.rack[: position.swappable]) if position.swappable else SkipChoice()

    return player


def play(language, players, deal):
    """Return the table of a finished game."""
    table = real_table(language, seed=deal).start()
    while not table.game.over:
        take(table, players[table.game.to_move](position_at(table), 1000 * deal + table.game.turn))
    return table


def mean_and_error(samples):
    """Return the mean, and half the width of its 95% interval."""
    return statistics.mean(samples), 1.98 * statistics.stdev(samples) / len(samples) ** 0.5


def match(title, language, players, deals, least_margin=None, least_wins=None):
    """The two games of a deal are not independent, so a deal is one sample."""
    start = time.perf_counter()
    pairs = [[play(language, players[::way], deal).scores[::way] for way in (1, -1)] for deal in range(deals)]
    margin, margin_error = mean_and_error([sum(a - b for a, b in pair) / 2 for pair in pairs])
    wins, wins_error = mean_and_error([25 * sum((a > b) + (a >= b) for a, b in pair) for pair in pairs])
    means = [statistics.mean(game[side] for pair in pairs for game in pair) for side in (0, 1)]
    print(f" {language}, {title}: {2 * deals:,} games in {time.perf_counter() - start:.0f} s")
    report(
        f"mean margin, {means[0]:.0f} to {means[1]:.0f}, within {margin_error:.1f}",
        margin,
        "pts",
        at_least=least_margin,
    )
    report(f"games won, within {wins_error:.1f}", wins, "%", at_least=least_wins)
