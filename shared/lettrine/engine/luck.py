"""How kind the bag was to a rack."""

import numpy as np

from lettrine.engine.advice import random_for
from lettrine.engine.judge import Judge
from lettrine.engine.kernels.rollout import best_equities
from lettrine.engine.playout import game_at
from lettrine.rules.tiles import without

_OTHER_DRAWS = 48


def luck_of(judge: Judge, kept: str) -> float:
    """Return the equity that the rack offers, less the mean over other draws for the same `kept` tiles."""
    position = judge.position
    drawn = without(position.rack, kept)
    kept = without(position.rack, drawn)
    deals = np.tile(np.frombuffer((kept + drawn + position.unseen).encode(), np.uint8), (1 + _OTHER_DRAWS, 1))
    deals[1:, len(kept) :] = random_for(position).permuted(deals[1:, len(kept) :], axis=1)
    equities = np.zeros(len(deals))
    best_equities(
        judge.generator.graph,
        judge.anagrams,
        judge.leaves,
        judge.generator.scoring,
        deals,
        np.array(position.rack_sizes),
        np.array(position.scores, np.float64),
        position.bag,
        game_at(judge),
        equities,
    )
    return round(float(equities[0] - equities[1:].mean()), 1)
