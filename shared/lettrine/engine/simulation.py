"""Weighing the best turns by dealing the unseen tiles many times, and playing on.

Every turn meets the same deals, so luck mostly cancels out. A few deals are still noisier than
equity, so the estimate of a turn starts from its equity and moves as the deals add up. Turns are
ranked by their chance of winning, and points count for little until the game is decided.
"""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lettrine.engine.budget import Budget, Spent
from lettrine.engine.choice import Choice
from lettrine.engine.judge import Judge, Option
from lettrine.engine.kernels.layout import MOVE, Records
from lettrine.engine.kernels.rollout import OUTCOME, roll_out
from lettrine.engine.kernels.worth import Worth
from lettrine.engine.playout import game_at
from lettrine.rules.tiles import without

_MOVES, _MOVES_NEAR_THE_END = 12, 24
_NEAR_THE_END = 12
"""With this many tiles in the bag, or fewer, equity is a poor guide."""
_PRIOR_DEALS, _PRIOR_DEALS_NEAR_THE_END = 25, 6
"""How many deals equity counts as."""
_POINT = 0.0003
"""What a point of spread is worth, beside a win."""
_DOUBT = 2.2
_SURPRISE = 0.3
"""One deal is supposed to swing the chances this much, so that a long shot is not dropped unseen."""
_FIRST_DEALS = 12
_MOST_AT_ONCE = 1000
"""Of rollouts, between two looks at the clock."""
_CERTAIN = 0.001
"""The scale of a game that the turn itself ends."""
_MERIT, _LEAD, _CHANCE = range(3)

Numbers = NDArray[np.float64]


class Estimate(NamedTuple):
    option: Option
    equity: float
    win_chance: float


def simulate(judge: Judge, random: Random, budget: Budget) -> Choice:
    worth = judge.own_worth()
    simulation = Simulation(judge, contenders(judge, worth), worth)
    simulation.run(np.random.default_rng(random.getrandbits(64)), budget, _DOUBT)
    return simulation.estimates()[0].option.choice


def contenders(judge: Judge, worth: Worth, at_least: int = 1) -> list[Option]:
    """Return the turns that are worth simulating, by falling equity."""
    return judge.options(
        max(at_least, _MOVES if judge.position.bag > _NEAR_THE_END else _MOVES_NEAR_THE_END), worth
    )


class Simulation:
    """Two turns are compared only on the deals that both have met, so a turn can be dropped at any time.

    The option at `barred` is weighed, but never leads.
    """

    def __init__(
        self, judge: Judge, options: Sequence[Option], worth: Worth, barred: int | None = None
    ) -> None:
        position = judge.position
        self._judge, self._options, self._worth = judge, options, worth
        self._barred = barred
        self._turns = np.array([option.turn for option in options], MOVE)
        self._game = game_at(judge)
        self._board = self._game["board"].copy()
        self._prior_deals = _PRIOR_DEALS if position.bag > _NEAR_THE_END else _PRIOR_DEALS_NEAR_THE_END
        lead = position.score - max(position.scores[1:])
        self._priors = _measures(
            np.array([lead + option.equity for option in options]),
            np.array([judge.chance_after(option) for option in options]),
        )
        self._left = np.arange(len(options))
        self._deals = np.zeros(len(options))
        # By two turns, over the deals that both met: the first one's measures, and the product of merits.
        self._sums = np.zeros((len(options), len(options), 3))
        self._products = np.zeros((len(options), len(options)))

    def run(self, random: np.random.Generator, budget: Budget, doubt: float, kept: int | None = None) -> None:
        """Deal until one turn is left. Any but `kept` is dropped once `doubt` standard errors behind."""
        seats = len(self._judge.position.scores)
        with suppress(Spent):
            budget.spend()
            while len(self._left) > 1:
                wanted = max(_FIRST_DEALS, int(self._deals.max()) // 4)
                rollouts = min(_MOST_AT_ONCE, budget.searches // seats)
                outcomes = self._roll_out(random, max(1, min(wanted, rollouts // len(self._left))))
                self._add(outcomes)
                self._drop(doubt, kept)
                budget.spend(max(outcomes.size, int(outcomes["turns"].sum())))

    def estimates(self) -> list[Estimate]:
        """Return the best first. The first option keeps its equity, and the others are placed around it."""
        best = self._leader()
        gaps = self._gaps(best)
        chances = (self._means()[best, _CHANCE] + gaps[:, _CHANCE]).clip(0, 1)
        equities = self._options[0].equity + gaps[:, _LEAD] - gaps[0, _LEAD]
        order = sorted(range(len(gaps)), key=lambda index: (index != best, -gaps[index, _MERIT]))
        return [Estimate(self._options[at], float(equities[at]), float(chances[at])) for at in order]

    def _roll_out(self, random: np.random.Generator, count: int) -> Records:
        judge, position = self._judge, self._judge.position
        outcomes = np.zeros((count, len(self._left)), OUTCOME)
        roll_out(
            judge.generator.graph,
            judge.anagrams,
            judge.leaves,
            judge.generator.scoring,
            self._board,
            self._dealt(random, count),
            np.array(position.rack_sizes),
            np.array(position.scores, np.float64),
            position.bag,
            self._turns[self._left],
            self._worth,
            self._game,
            outcomes,
        )
        return outcomes

    def _dealt(self, random: np.random.Generator, count: int) -> NDArray[np.uint8]:
        """Return a deal a row. Known tiles keep their places, and the others are shuffled."""
        position = self._judge.position
        known = [other.known.ljust(other.tiles) for other in position.opponents]
        row = (self._judge.rack.decode() + "".join(known)).ljust(len(position.rack + position.unseen))
        deals = np.tile(np.frombuffer(row.encode(), np.uint8), (count, 1))
        hidden = without(position.unseen, "".join(other.known for other in position.opponents))
        shuffled = random.permuted(np.tile(np.frombuffer(hidden.encode(), np.uint8), (count, 1)), axis=1)
        deals[:, deals[0] == ord(" ")] = shuffled
        return deals

    def _add(self, outcomes: Records) -> None:
        odds, seats = self._judge.odds, len(self._judge.position.scores)
        totals, unseen = outcomes["totals"][..., :seats], outcomes["unseen"].clip(0, len(odds.scale) - 1)
        leads = totals[..., 0] - totals[..., 1:].max(axis=-1)
        # As `Odds.chances`, for all the outcomes at once. Seat 1 is on turn in each.
        totals[..., 1] += np.take(odds.turn, unseen)
        scales = np.where(outcomes["turns"], np.take(odds.scale, unseen), _CERTAIN)
        weights = np.exp((totals - totals.max(axis=-1, keepdims=True)) / scales[..., None])
        measures = _measures(leads, weights[..., 0] / weights.sum(axis=-1))
        pairs = np.ix_(self._left, self._left)
        self._sums[pairs] += measures.sum(axis=0)[:, None]
        self._products[pairs] += measures[..., _MERIT].T @ measures[..., _MERIT]
        self._deals[self._left] += len(outcomes)

    def _drop(self, doubt: float, kept: int | None) -> None:
        best, left = self._leader(), self._left
        if (deals := self._deals[best]) < _FIRST_DEALS:
            return
        products, sums = self._products, self._sums[left, left, _MERIT] - self._sums[best, best, _MERIT]
        squares = products[left, left] - 2 * products[left, best] + products[best, best] + _SURPRISE**2
        errors = np.sqrt((squares / deals - (sums / deals) ** 2).clip(0) / (deals + self._prior_deals))
        in_doubt = -self._gaps(best)[left, _MERIT] < doubt * errors
        self._left = left[in_doubt | (left == best) | (left == kept)]

    def _means(self) -> Numbers:
        own = np.einsum("iim->im", self._sums)
        means: Numbers = (own + self._prior_deals * self._priors) / (self._deals + self._prior_deals)[:, None]
        return means

    def _leader(self) -> int:
        allowed = self._left[self._left != self._barred]
        return int(allowed[self._means()[allowed, _MERIT].argmax()])

    def _gaps(self, best: int) -> Numbers:
        """Return each turn's measures, less those of a turn that has met every deal."""
        seen = self._sums[:, best] - self._sums[best, :]
        expected = self._prior_deals * (self._priors - self._priors[best])
        gaps: Numbers = (seen + expected) / (self._deals + self._prior_deals)[:, None]
        return gaps


def _measures(leads: Numbers, chances: Numbers) -> Numbers:
    return np.stack([chances + _POINT * leads, leads, chances], axis=-1)
