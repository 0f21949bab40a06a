"""How a leave's worth changes with the unseen tiles, and as the bag empties.

What a seat gains on the other in the few turns after its own is fitted, by least squares, to what it
kept and what it could draw. The terms are those of `LEAVE_MODEL`, and each stage has its own.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lettrine.engine.kernels.bits import integer
from lettrine.engine.kernels.layout import Record, Records
from lettrine.engine.kernels.racks import kind_of, size_of, tile_at
from lettrine.engine.kernels.worth import KINDS, STAGE_ENDS, STAGES, STEPS, TABLE_UNIT, TEMPOS, surplus
from lettrine.rules.tiles import RACK_SIZE
from scripts.learning.self_play import SelfPlay, compiled

GAMES_BY_ROUND = (40_000, 120_000)
_GAMES_AT_ONCE = 10_000
_TURNS_AHEAD = 4
_MEMORY = 0.5
"""How much of the earlier rounds' evidence a round keeps."""
_PRIOR_TURNS = 2000
"""A tile's own term is pulled to zero as if by this many turns."""
# A stage's terms: three weights, one for what the unseen tiles do whatever is kept, the tiles and the draws.
_TILES_AT = 4
_DRAWING_AT = _TILES_AT + KINDS
_A_STAGE = _DRAWING_AT + RACK_SIZE + 1
_TEMPO_AT = STAGES * _A_STAGE
_TERMS = _TEMPO_AT + TEMPOS


def learn_stages(play: SelfPlay) -> None:
    """Fill the model's `weights`, `tiles`, `drawing` and `tempo`."""
    model, products, sums = play.model, np.zeros((_TERMS, _TERMS)), np.zeros(_TERMS)
    prior = np.ones(_TERMS)
    prior[:_TEMPO_AT].reshape(STAGES, _A_STAGE)[:, _TILES_AT:] = _PRIOR_TURNS
    for games in GAMES_BY_ROUND:
        products *= _MEMORY
        sums *= _MEMORY
        for _ in range(games // _GAMES_AT_ONCE):
            turns = play.games(_GAMES_AT_ONCE)
            _add_turns(turns, _gains(turns), model, products, sums)
        terms = np.linalg.solve(products + np.diag(prior), sums)
        stages = terms[:_TEMPO_AT].reshape(STAGES, _A_STAGE)
        model["weights"], model["tiles"] = stages[:, :3], stages[:, _TILES_AT:_DRAWING_AT]
        # Only differences matter, so keeping nothing from a full bag stays at 0.
        model["drawing"] = stages[:, _DRAWING_AT:] - stages[-1, -1]
        model["tempo"] = terms[_TEMPO_AT:] - terms[-1]


def _gains(turns: Records) -> NDArray[np.float64]:
    """Return what a seat gains after each turn: in the next few and their leaves, or in all the rest."""
    index = np.arange(len(turns))
    next_one, last, beyond = (
        np.minimum(index + step, index[-1]) for step in (1, _TURNS_AHEAD, _TURNS_AHEAD + 1)
    )
    # The other seat is to move at `next_one` and `beyond`, so their leads are that seat's.
    soon = -turns["lead"][beyond] + turns["worth"][last] - turns["worth"][last - 1]
    cut_short = (turns["turns_left"] > _TURNS_AHEAD) & (turns["bag"][last] > STAGE_ENDS[1])
    rest = turns["final_lead"] - soon
    finals = np.where(cut_short, soon + rest[cut_short].mean(), turns["final_lead"])
    gains: NDArray[np.float64] = finals + turns["lead"][next_one]
    return gains


@compiled
def _add_turns(turns: Any, gains: Any, model: Record, products: Any, sums: Any) -> None:
    terms, amounts, off_board = np.zeros(16, np.int64), np.zeros(16), np.zeros(KINDS, np.int64)
    for index in range(len(turns)):
        turn = turns[index]
        if not turn.bag or not turn.moved or not turn.turns_left:
            continue
        off_board[:], size = turn.off_board, size_of(turn.leave)
        first, wanted = _A_STAGE * np.searchsorted(STAGE_ENDS, turn.bag), RACK_SIZE - size
        rank, fit, drawn = 0, 0.0, min(integer(turn.bag), wanted)
        for slot in range(size):
            kind = kind_of(tile_at(turn.leave, slot))
            rank, fit = (
                rank + STEPS[slot, kind],
                fit + surplus(turn.rack, off_board, model.together[kind], model),
            )
            terms[6 + slot] = first + _TILES_AT + kind
        unseen = surplus(turn.rack, off_board, model.alone, model)
        amounts[:] = 1
        for nth, amount in enumerate((TABLE_UNIT * model.table[rank], drawn * unseen, drawn * fit, unseen)):
            terms[nth], amounts[nth] = first + nth, amount
        terms[4], terms[5] = first + _DRAWING_AT + wanted, _TEMPO_AT + min(turn.bag + size, TEMPOS - 1)
        for one in range(6 + size):
            sums[terms[one]] += amounts[one] * gains[index]
            for other in range(6 + size):
                products[terms[one], terms[other]] += amounts[one] * amounts[other]
