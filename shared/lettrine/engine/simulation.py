"""Choosing among the best turns by dealing the unseen tiles many times, and playing on.

Every turn meets the same deals, so luck mostly cancels out. A few deals are still noisier than
equity, so the estimate of a turn starts from its equity and moves as the deals add up.
"""

import math
from contextlib import suppress
from random import Random

from lettrine.engine.budget import Budget, Spent
from lettrine.engine.choice import Choice
from lettrine.engine.judge import Judge, Option
from lettrine.engine.kernels.worth import Worth
from lettrine.engine.playout import Playout
from lettrine.rules.tiles import RACK_SIZE

_MOVES = 12
# In points, as standard deviations: how wrong equity is about a turn, and how much one deal varies.
_EQUITY_ERROR = 4
_ENDING_ERROR = 10
_DEAL_NOISE = 20
# A turn is dropped once it trails by this many standard deviations.
_DOUBT = 2.0
# What winning adds to the lead, in a game played to its end.
_WIN = 15


def simulate(judge: Judge, random: Random, budget: Budget) -> Choice:
    worth = judge.own_worth()
    options = judge.options(_MOVES, worth)
    to_the_end = judge.position.bag <= RACK_SIZE
    # Equity counts as this many deals.
    weight = (_DEAL_NOISE / (_ENDING_ERROR if to_the_end else _EQUITY_ERROR)) ** 2
    totals = {option: option.equity * weight for option in options}
    unseen = list(judge.position.unseen.encode())
    with suppress(Spent):
        while len(totals := _contenders(totals, weight)) > 1:
            budget.spend()
            random.shuffle(unseen)
            totals = {
                option: total + _outcome(judge, option, worth, bytes(unseen), to_the_end, budget)
                for option, total in totals.items()
            }
            weight += 1
    return max(totals, key=totals.__getitem__).choice


def _contenders(totals: dict[Option, float], weight: float) -> dict[Option, float]:
    least = max(totals.values()) - _DOUBT * _DEAL_NOISE * math.sqrt(2 * weight)
    return {option: total for option, total in totals.items() if total >= least}


def _outcome(
    judge: Judge, option: Option, worth: Worth, deal: bytes, to_the_end: bool, budget: Budget
) -> float:
    """Return the lead after `option`, each opponent's reply and the seat's next turn; or at the end."""
    position, racks = judge.position, [judge.rack]
    for opponent in position.opponents:
        racks.append(bytes(sorted(deal[: opponent.tiles])))
        deal = deal[opponent.tiles :]
    scores = [position.score, *[opponent.score for opponent in position.opponents]]
    playout = Playout(judge, judge.board, racks, scores, deal[: position.bag])
    playout.take(option.move, option.kept, worth)
    if to_the_end:
        playout.finish(budget)
        return playout.lead + _WIN * ((playout.lead > 0) - (playout.lead < 0))
    for _ in racks:
        if not playout.over:
            playout.take_best(budget)
    return playout.lead
