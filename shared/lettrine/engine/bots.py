"""A house bot's turn."""

import math
from random import Random

import numpy as np

from lettrine.engine.amateur import BEGINNER, CASUAL, CLUB, choose_as
from lettrine.engine.budget import Budget
from lettrine.engine.choice import Choice
from lettrine.engine.endgame import solve
from lettrine.engine.judge import Judge
from lettrine.engine.levels import Level
from lettrine.engine.library import Engine
from lettrine.engine.position import SeatPosition
from lettrine.engine.simulation import simulate

__all__ = ["Choice", "choose"]

LONGEST_THOUGHT = 2.0
MOST_SEARCHES = 10_000
GLANCE_AT_ENDGAME = 4
"""The searches that `expert` gives an endgame: a few milliseconds, enough to see a way out in two turns."""

_HABITS = {"beginner": BEGINNER, "casual": CASUAL, "club": CLUB}


def choose(
    engine: Engine,
    position: SeatPosition,
    level: Level,
    seed: int,
    seconds: float,
    searches: int = MOST_SEARCHES,
) -> Choice:
    """Return a legal turn that makes no slur.

    Only `master` uses its time: `seconds` at most, and never more than `LONGEST_THOUGHT` or `searches`
    for a best move. With no time it plays as `expert`. Unless time runs out, the same
    arguments give the same turn.
    """
    if habits := _HABITS.get(level):
        return choose_as(habits, engine, position, np.random.default_rng(seed % 2**64))
    budget, thinks = Budget(min(seconds, LONGEST_THOUGHT), searches), level == "master" and seconds > 0
    judge = Judge(engine, position)
    if position.is_endgame:
        return solve(judge, budget if thinks else Budget(math.inf, GLANCE_AT_ENDGAME))
    if thinks and position.opponents:
        return simulate(judge, Random(seed), budget)
    return judge.options(1, judge.own_worth())[0].choice
