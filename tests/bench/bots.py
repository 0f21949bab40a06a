"""Matches between the first four levels, and how long a turn takes."""

import statistics
import time
from itertools import pairwise

from lettrine.engine.bots import choose
from lettrine.engine.levels import LEVELS
from lettrine.engine.prepare import warm_up
from lettrine.workers.thinking import MASTER_SEARCHES
from tests.bench.matches import bot, match, mean_and_error, play, top_score
from tests.bench.measure import report
from tests.unit.engine.seats import engine

DEALS = 100
DEALS_AGAINST_TOP_SCORE = 500


def timed(player, clock, seconds):
    def timed_player(position, seed):
        start = clock()
        choice = player(position, seed)
        seconds.append(clock() - start)
        return choice

    return timed_player


def beginners(language):
    games = [play(language, [bot(language, "beginner")] * 2, deal).scores for deal in range(DEALS)]
    mean, error = mean_and_error([sum(scores) / 2 for scores in games])
    print(f" {language}, beginner against itself: {len(games)} games")
    report(f"mean score, within {error:.0f}", mean, "pts", at_least=150 if language == "en" else None)
    if language == "en":
        report("the same", mean, "pts", at_most=220)


def master_as_served(language):
    return lambda position, seed: choose(engine(language), position, "master", seed, 60, MASTER_SEARCHES)


def main():
    print("Bots, under `club` rules")
    turns, waits = [], []
    for language in ("en", "fr"):
        warm_up(engine(language))
        beginners(language)
        for weaker, level in pairwise(LEVELS[:-1]):
            players = [timed(bot(language, each), time.thread_time, turns) for each in (level, weaker)]
            match(f"{level} against {weaker}", language, players, DEALS, least_margin=0)
        players = [bot(language, "expert"), top_score(language)]
        match("expert against the top score", language, players, DEALS_AGAINST_TOP_SCORE, least_wins=63)
        play(language, [timed(master_as_served(language), time.perf_counter, waits), players[0]], 0)
    print(" A turn")
    report("the first four levels, mean CPU time", 1e3 * statistics.mean(turns), "ms")
    report(f"the longest of {len(turns):,}", 1e3 * max(turns), "ms", at_most=100)
    report("master at full strength, mean time on the clock", statistics.mean(waits), "s")
    report(f"the longest of {len(waits)}", max(waits), "s", at_most=3)
