"""Two seats and an empty bag: both racks are known, so the turns ahead can be searched.

Alpha-beta over the most promising turns, deeper and wider on each pass, until the budget ends or
nothing was left out. Where a pass stops, the game is played on by equity. Two skips in a row end it.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice

import numpy as np

from lettrine.engine.budget import Budget, Spent
from lettrine.engine.choice import Choice
from lettrine.engine.generator import Found, after, found_at, part_of
from lettrine.engine.judge import Judge, Option
from lettrine.engine.playout import Playout
from lettrine.rules.score import rack_value

# Each pass: how many turns deep, how many of the seat's own moves, and how many moves in later turns.
_FIRST_PASSES = ((1, 40, 0), (2, 40, 8), (2, 200, 24), (3, 24, 12), (4, 24, 16))
_MOST_OWN = 400


def solve(judge: Judge, budget: Budget) -> Choice:
    worth = judge.own_worth()
    options = list(islice(judge.by_equity(worth), _MOST_OWN))
    if not options or judge.may_wait:
        options.insert(min(len(options), 10), judge.without_move(worth))
    if len(options) == 1:
        return options[0].choice
    search = _Search(judge, budget)
    with suppress(Spent):
        for depth, own, width in _passes():
            search.partial = own < len(options)
            search.rank(options, own, depth, width)
            if not search.partial:
                break
    return options[0].choice


def _passes() -> Iterator[tuple[int, int, int]]:
    yield from _FIRST_PASSES
    for step in count(1):
        yield 4 + 2 * step, 24 << step, 16 << step


class _Search:
    """A value is what the seat to move will gain on the other, from here to the end."""

    def __init__(self, judge: Judge, budget: Budget) -> None:
        self._judge = judge
        self._budget = budget
        self._other = judge.position.unseen.encode()
        self._played_on: dict[tuple[bytes, bytes, bytes], float] = {}
        self._best: dict[tuple[bytes, bytes, bytes], Found | None] = {}
        self.partial = False
        """Whether this pass has left out a turn, or guessed a value."""

    def rank(self, options: list[Option], own: int, depth: int, width: int) -> None:
        """Sort the first `own` options, the best first. If the budget ends, the best so far is first."""
        values: dict[Option, float] = {}
        try:
            for option in options[:own]:
                best = max(values.values(), default=-math.inf)
                state = self._judge.board, self._judge.rack, self._other
                values[option] = self._turn(*state, option.move, False, depth, width, best, math.inf)
        finally:
            options[: len(values)] = sorted(values, key=lambda option: -values[option])

    def _turn(
        self,
        board: bytes,
        rack: bytes,
        other: bytes,
        move: Found | None,
        skipped: bool,
        depth: int,
        width: int,
        floor: float,
        ceiling: float,
    ) -> float:
        """Return the value of laying `move`, or of a skip. `skipped` is what the other seat just did."""
        if move is None:
            if skipped:
                return self._points(other) - self._points(rack)
            return -self._value(board, other, rack, True, depth - 1, width, -ceiling, -floor)
        if not move.kept:
            return move.score + 2 * self._points(other)
        state = after(board, move), other, part_of(rack, move.kept)
        return move.score - self._value(
            *state, False, depth - 1, width, move.score - ceiling, move.score - floor
        )

    def _value(
        self,
        board: bytes,
        rack: bytes,
        other: bytes,
        skipped: bool,
        depth: int,
        width: int,
        floor: float,
        ceiling: float,
    ) -> float:
        if not depth:
            return self._play_on(board, rack, other)
        best = -math.inf
        for move in self._promising(board, rack, other, width):
            value = self._turn(board, rack, other, move, skipped, depth, width, max(floor, best), ceiling)
            if value > best:
                best, self._best[board, rack, other] = value, move
            if best >= ceiling:
                break
        return best

    def _promising(self, board: bytes, rack: bytes, other: bytes, width: int) -> list[Found | None]:
        """Return the best turn of the last pass, the moves with the most equity, and a skip."""
        self._budget.spend()
        moves = self._judge.generator.moves(board, rack)
        equities = moves["score"] + self._judge.worth(rack, other)[moves["kept"]]
        self.partial |= len(moves) > width
        turns = [*[found_at(moves, index) for index in np.argsort(-equities, kind="stable")[:width]], None]
        return list(dict.fromkeys([self._best.get((board, rack, other), turns[0]), *turns]))

    def _play_on(self, board: bytes, rack: bytes, other: bytes) -> float:
        self.partial = True
        if (board, rack, other) not in self._played_on:
            playout = Playout(self._judge, board, (rack, other), (0, 0), b"")
            playout.finish(self._budget)
            self._played_on[board, rack, other] = playout.lead
        return self._played_on[board, rack, other]

    def _points(self, rack: bytes) -> int:
        return rack_value(rack.decode(), self._judge.position.tiles.values)
