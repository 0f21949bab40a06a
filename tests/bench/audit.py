"""Auditing and rebuilding stored games, in one process."""

import statistics
import time

from lettrine.audit.log import audit_log_file
from lettrine.formats.log_file import write_log
from lettrine.game_model.kind import GAME
from lettrine.rules.presets import Rules
from tests.bench.measure import RUNS, report
from tests.support.logs import NONCES, built_in, chained, real_table
from tests.support.words import generator

GAMES = 10
REPEATS = 10


def played(number, idle_turns):
    """Return a game's stored lines and its number of turns.

    The tiles allow only so many moves, so a long game has swaps, then skips, before each.
    """
    language = ("en", "fr")[number % 2]
    table = real_table(language, Rules(seven_tile_bonus=50, idle_rounds=20), seed=number).start(NONCES)
    while not table.game.over:
        table.play_best(generator(language, 8))
        for _ in range(idle_turns):
            if not table.game.over:
                swapped = table.racks[table.game.to_move][: min(4, len(table.game.bag))]
                table.swap(swapped) if swapped else table.skip()
    return [line.text for line in chained(table.events)], table.game.turn


def audit(data):
    assert audit_log_file(data, built_in).verdict == "verified"


def rebuild(texts):
    assert GAME.fold(texts)[-1][1].game.over


def cpu_seconds(work, games):
    """Return the median CPU time of `work` on one game."""
    runs = []
    for _ in range(RUNS):
        start = time.process_time()
        for game in games * REPEATS:
            work(game)
        runs.append((time.process_time() - start) / len(games) / REPEATS)
    return statistics.median(runs)


def measured(idle_turns):
    logs, turns = zip(*[played(number, idle_turns) for number in range(GAMES)], strict=True)
    files = [write_log(texts, {}) for texts in logs]
    return statistics.mean(turns), cpu_seconds(audit, files), cpu_seconds(rebuild, logs)


def main():
    print("Audit")
    usual, long = measured(idle_turns=0), measured(idle_turns=10)
    report("games read and audited a second, on one core", 1 / usual[1], at_least=200)
    report("a stored game rebuilt", 1e3 * usual[2], "ms", at_most=2)
    for turns, audited, folded in (usual, long):
        report(f"a turn audited, in games of {turns:.0f} turns", 1e6 * audited / turns, "µs")
        report(f"a turn rebuilt, in games of {turns:.0f} turns", 1e6 * folded / turns, "µs")
