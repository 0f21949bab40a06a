"""The engine of whichever tree is first on the path, asked a line at a time."""

import sys
import time
from functools import cache
from pathlib import Path
from random import Random

import msgspec
import numpy as np

from lettrine.engine import simulation
from lettrine.engine.bots import choose
from lettrine.engine.budget import Budget
from lettrine.engine.judge import Judge
from lettrine.engine.library import Engine
from lettrine.engine.position import Position
from lettrine.lexicons.wordlist import WordList

CANDIDATES, DEALS = 5, 12

folder, words_file, language = sys.argv[1:]
engine = Engine.of_words(Path(folder), WordList.of(Path(words_file).read_text().split()), language)


@cache
def judges(positions):
    return [Judge(engine, each) for each in msgspec.json.decode(positions, type=list[Position])]


def expert(position):
    return choose(engine, msgspec.json.decode(position, type=Position), "expert", 0, 0)


def best_move_ms(positions):
    """From the bare board and rack, with the leaves still to be valued."""
    timed, start = judges(positions), time.thread_time()
    for judge in timed:
        judge.best_move(judge.board, judge.rack, judge.worth(judge.rack, None))
    return 1e3 * (time.thread_time() - start) / len(timed)


def rollout_ms(positions):
    """A candidate, the reply and the next turn, each dealt and played as that tree's `master` does it."""
    spent = rollouts = 0
    for judge in judges(positions):
        if judge.position.bag > 21:
            worth = judge.own_worth()
            options, start = judge.options(CANDIDATES, worth), time.thread_time()
            (_all_at_once if hasattr(simulation, "Simulation") else _one_by_one)(judge, options, worth)
            spent, rollouts = spent + time.thread_time() - start, rollouts + DEALS * len(options)
    return 1e3 * spent / rollouts


def _all_at_once(judge, options, worth):
    budget = Budget(60, 2 * DEALS * len(options) + 1)
    simulation.Simulation(judge, options, worth).run(np.random.default_rng(0), budget, np.inf)
    assert budget.searches <= 0


def _one_by_one(judge, options, worth):
    unseen, random, budget = list(judge.position.unseen.encode()), Random(0), Budget(60, 10**6)
    for _ in range(DEALS):
        random.shuffle(unseen)
        for option in options:
            simulation._outcome(judge, option, worth, bytes(unseen), False, budget)


for line in sys.stdin.buffer:
    name, argument = line.split(b" ", 1)
    answer = {b"expert": expert, b"best_move_ms": best_move_ms, b"rollout_ms": rollout_ms}[name](argument)
    sys.stdout.buffer.write(msgspec.json.encode(answer) + b"\n")
    sys.stdout.flush()
