"""Two seats and an empty bag: both racks are known, so the best turn can be proved.

The search goes one turn deeper on each pass, until it has a proof or the budget ends. A value is what
the seat to move gains on the other, from here to the end.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np

from lettrine.engine.budget import Budget, Spent
from lettrine.engine.choice import Choice
from lettrine.engine.endgame_search import EndgameSearch
from lettrine.engine.generator import Found
from lettrine.engine.judge import Judge, Option
from lettrine.engine.kernels.endgame import MOST_TURNS
from lettrine.engine.kernels.layout import MOVE, Records
from lettrine.engine.kernels.transpositions import UNBOUNDED

_SEARCHES_FOR_OTHERS = 4000
"""What ranking the turns after the best may cost. Their values are seldom proved."""
_ONE_LINE = 1 << 20


class Valued(NamedTuple):
    option: Option
    value: int
    proved: bool


def solve(judge: Judge, budget: Budget) -> Choice:
    solver = Solver(judge, judge.may_wait)
    solver.deepen(budget)
    return solver.ranking()[0].option.choice


class Solver:
    """Finds the `count` best turns, and the value of `tried`. Among equals, a skip comes last."""

    def __init__(self, judge: Judge, may_skip: bool, count: int = 1, tried: Option | None = None) -> None:
        self._judge, self._count, self._search = judge, count, EndgameSearch(judge)
        moves, worth = judge.own_moves(), judge.own_worth()
        moves = moves[np.argsort(-moves["score"] - worth[moves["kept"]], kind="stable")]
        self._skip = judge.skip(worth)
        first = list(islice(judge.by_equity(worth), count))
        if may_skip or not first:
            moves, first = np.append(moves, _records([self._skip.turn])), [*first, self._skip]
        self._turns = moves
        self._best, *self._others = [self._played_on(option) for option in first[:count]]
        self.tried = self._played_on(tried) if tried else None

    def deepen(self, budget: Budget) -> None:
        for_others = Budget(budget.seconds_left, min(_SEARCHES_FOR_OTHERS, budget.searches // 4))
        with suppress(Spent):
            for depth in range(1, MOST_TURNS + 1):
                if not self._best.proved:
                    self._find_best(depth, budget)
                self._reconcile()
                if self.tried and not self.tried.proved:
                    self.tried = self._value(_records([self.tried.option.turn]), self.tried, depth, budget)
                settled = self._rank_others(depth, for_others)
                if settled and self._best.proved and (not self.tried or self.tried.proved):
                    break
        self._reconcile()

    def ranking(self) -> list[Valued]:
        """Return the best first. No guess is shown above it."""
        best = self._best
        known = {each.option.choice: each for each in self._others}
        if self.tried and self.tried.option.choice in known:
            known[self.tried.option.choice] = self.tried
        others = [other for choice, other in known.items() if choice != best.option.choice]
        others = [other._replace(value=min(other.value, best.value)) for other in others]
        return [best, *sorted(others, key=lambda other: (-other.value, not other.option.move))][: self._count]

    def _reconcile(self) -> None:
        """The best turn's value is the surest, if it is the one that was tried."""
        if self.tried and self.tried.option.choice == self._best.option.choice:
            self.tried = self._best

    def _played_on(self, option: Option) -> Valued:
        """With no depth the search follows one line, so it needs no limit."""
        guess = Valued(option, round(option.equity), False)
        return self._value(_records([option.turn]), guess, 0, Budget(np.inf, _ONE_LINE))._replace(
            proved=False
        )

    def _find_best(self, depth: int, budget: Budget) -> None:
        """A turn that overtakes the best is kept at once, in case the budget ends within the pass."""
        for found in self._narrow(_first(self._turns, self._best.option.turn), self._best, depth, budget):
            self._best = found

    def _value(self, turns: Records, guess: Valued, depth: int, budget: Budget) -> Valued:
        *_, last = self._narrow(turns, guess, depth, budget)
        return last

    def _rank_others(self, depth: int, budget: Budget) -> bool:
        """Return whether a deeper pass would be in vain."""
        ranked, turns = [self._best], self._turns
        try:
            while len(ranked) < self._count and len(turns := _without(turns, ranked[-1].option.turn)):
                ranked.append(self._value(turns, ranked[-1], depth, budget))
        except Spent:
            return True
        finally:
            chosen = {each.option.choice for each in ranked}
            self._others = [*ranked, *[each for each in self._others if each.option.choice not in chosen]]
        return all(each.proved for each in ranked)

    def _narrow(self, turns: Records, guess: Valued, depth: int, budget: Budget) -> Iterator[Valued]:
        """Ask for ever closer goals, from `guess`. Yield each better turn, and lastly the best's value."""
        lower, upper = Valued(guess.option, -UNBOUNDED, False), Valued(guess.option, UNBOUNDED, False)
        goal, step = guess.value, 1
        while lower.value < upper.value:
            answer = self._search.ask(turns, goal, depth, budget)
            if answer.value < goal:
                upper, goal = Valued(guess.option, answer.value, answer.proved), answer.value - step + 1
            elif option := self._option(answer.turn, guess.option):
                lower, goal = Valued(option, answer.value, answer.proved), answer.value + step
                turns = _first(turns, answer.turn)
                yield lower._replace(proved=False)
            elif not len(turns := _without(turns, answer.turn)):
                raise Spent
            step *= 2
            if not lower.value < goal <= upper.value:
                goal = (lower.value + upper.value + 1) // 2
        yield lower._replace(proved=lower.proved and upper.proved)

    def _option(self, turn: Found, known: Option) -> Option | None:
        """A turn that was played may make a slur, but none that is suggested."""
        if turn == known.turn:
            return known
        return self._judge.offered(turn, 0) if turn.tiles else self._skip


def _records(turns: Sequence[Found]) -> Records:
    return np.array(turns, MOVE)


def _without(turns: Records, turn: Found) -> Records:
    return turns[(turns["tiles"] != turn.tiles) | (turns["start"] != turn.start)]


def _first(turns: Records, turn: Found) -> Records:
    """Bring a move to the front. A skip stays last, so that it is chosen only if it beats every move."""
    return np.append(_records([turn]), _without(turns, turn)) if turn.tiles else turns
