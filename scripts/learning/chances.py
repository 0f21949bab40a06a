"""The chance of winning: a logistic regression on the lead, for each number of unseen tiles."""

import numpy as np

from lettrine.engine.chances import Odds
from lettrine.engine.kernels.layout import Records

_NOT_PROVED = 6.0
"""The scale of an ending that was played out but not proved, which is a few points off."""
_NEWTON_STEPS = 12
_FEWEST_POOLED = 16
"""From this many unseen tiles, the fit changes slowly, and each shares its neighbours' turns."""
_MOST_WITH_LEADS = 82
"""With more, the game has hardly begun, and its leads vary too little to give a scale."""


def fit_chances(turns: Records) -> Odds:
    fits = [(0.0, _NOT_PROVED)]
    for unseen in range(1, int(turns["unseen"].max()) + 1):
        near = turns[abs(turns["unseen"].astype(int) - unseen) <= 2 * (unseen >= _FEWEST_POOLED)]
        fits.append(_fit(near, fits[-1][1] if unseen > _MOST_WITH_LEADS else None))
    worth, scales = zip(*fits, strict=True)
    return Odds(worth, scales, round(float(turns["worth"][turns["bag"] > 0].mean()), 1))


def _fit(turns: Records, scale: float | None) -> tuple[float, float]:
    """Return what the turn is worth, and the scale, unless that is given."""
    won = (np.sign(turns["final_lead"]) + 1) / 2
    terms, weights = (
        np.column_stack([np.ones(len(turns)), turns["lead"]]),
        np.array([0, 1 / (scale or np.inf)]),
    )
    free = terms[:, :1] if scale else terms
    for _ in range(_NEWTON_STEPS):
        chances = (1 + np.tanh(terms @ weights / 2)) / 2
        step = np.linalg.solve(free.T * (chances * (1 - chances)) @ free, free.T @ (won - chances))
        weights[: len(step)] += step
    return round(float(weights[0] / weights[1]), 1), round(float(1 / weights[1]), 1)
