"""Matches between the levels, through the rules, and how long a turn takes.

Each deal is played twice, with the seats exchanged. Seeds and counts are fixed, and `master` stops
at a count of searches, so every run gives the same scores.
"""

import statistics
import time
from collections import defaultdict
from itertools import pairwise

from lettrine.engine.bots import choose
from lettrine.engine.choice import MoveChoice, SkipChoice, SwapChoice
from lettrine.engine.generator import found_at, tiles_of
from lettrine.engine.judge import Judge
from lettrine.engine.levels import LEVELS
from lettrine.engine.prepare import warm_up
from tests.bench.measure import report
from tests.unit.engine.seats import engine, position_at, real_table, take

TOP_SCORE = "top score"
MASTER_SEARCHES = 400
DEALS = {"casual": 100, "club": 100, "expert": 100, "master": 250}
DEALS_AGAINST_TOP_SCORE = {"en": 2500, "fr": 1500}
DEALS_OF_BEGINNERS = 100

cpu_seconds = defaultdict(list)


def top_score(language, position):
    """Always the most points, with no thought for the leave. With no move, swap all that can be."""
    judge = Judge(engine(language), position)
    moves = judge.own_moves()
    if len(moves):
        return MoveChoice(tiles_of(judge.board, found_at(moves, moves["score"].argmax())))
    return SwapChoice(position.rack[: position.swappable]) if position.swappable else SkipChoice()


def play(language, players, deal):
    """Return the scores of one game, by seat."""
    table = real_table(language, seed=deal).start()
    while not table.game.over:
        player, position = players[table.game.to_move], position_at(table)
        start = time.thread_time()
        if player == TOP_SCORE:
            choice = top_score(language, position)
        else:
            seed = 1000 * deal + table.game.turn
            choice = choose(engine(language), position, player, seed, 60, MASTER_SEARCHES)
        cpu_seconds[player].append(time.thread_time() - start)
        take(table, choice)
    return table.scores


def mean_and_error(samples):
    """Return the mean, and half the width of its 95% interval."""
    return statistics.mean(samples), 1.98 * statistics.stdev(samples) / len(samples) ** 0.5


def match(language, one, other, deals, least_wins=None):
    """The two games of a deal are not independent, so a deal is one sample."""
    start = time.process_time()
    pairs = [(play(language, (one, other), deal), play(language, (other, one), deal)[::-1]) for deal in deals]
    margin, margin_error = mean_and_error([sum(a - b for a, b in pair) / 2 for pair in pairs])
    wins, wins_error = mean_and_error([25 * sum((a > b) + (a >= b) for a, b in pair) for pair in pairs])
    spent = time.process_time() - start
    means = [statistics.mean(game[side] for pair in pairs for game in pair) for side in (0, 1)]
    print(f" {language}, {one} against {other}: {2 * len(deals):,} games in {spent:.0f} s of CPU")
    report(f"mean margin, {means[0]:.0f} to {means[1]:.0f}", margin, "pts")
    report("the low end of its 95% interval", margin - margin_error, "pts", at_least=0)
    report(f"games won, within {wins_error:.1f}", wins, "%", at_least=least_wins)


def beginners(language):
    games = [play(language, ("beginner", "beginner"), deal) for deal in range(DEALS_OF_BEGINNERS)]
    mean, error = mean_and_error([sum(scores) / 2 for scores in games])
    print(f" {language}, beginner against itself: {len(games)} games")
    report(f"mean score, within {error:.0f}", mean, "pts", at_least=150 if language == "en" else None)
    if language == "en":
        report("the same", mean, "pts", at_most=220)


def master_by_the_clock(language):
    """Return how long each turn keeps a player waiting, when `master` has all the time that it wants."""
    table, waits = real_table(language).start(), []
    while not table.game.over:
        level, start = ("master", "expert")[table.game.to_move], time.perf_counter()
        take(table, choose(engine(language), position_at(table), level, table.game.turn, 60))
        if level == "master":
            waits.append(time.perf_counter() - start)
    return waits


def main():
    print("Bots, under `club` rules")
    for language in ("en", "fr"):
        warm_up(engine(language))
        beginners(language)
        for weaker, level in pairwise(LEVELS):
            match(language, level, weaker, range(DEALS[level]))
        match(language, "expert", TOP_SCORE, range(DEALS_AGAINST_TOP_SCORE[language]), 63)
    print(" A turn")
    for level in LEVELS[:-1]:
        report(f"{level}, mean CPU time", 1e3 * statistics.mean(cpu_seconds[level]), "ms")
        report(
            f"{level}, the longest of {len(cpu_seconds[level]):,}", 1e3 * max(cpu_seconds[level]), "ms", 100
        )
    waits = master_by_the_clock("en") + master_by_the_clock("fr")
    report("master at full strength, mean time on the clock", statistics.mean(waits), "s")
    report(f"master at full strength, the longest of {len(waits)}", max(waits), "s", at_most=3)
