"""Playing a game on with every tile known, each seat taking the move with the most equity."""

from collections.abc import Sequence

from lettrine.engine.budget import Budget
from lettrine.engine.generator import Found, after, part_of
from lettrine.engine.judge import Judge
from lettrine.engine.kernels.worth import Worth
from lettrine.rules.score import rack_value


class Playout:
    """An imagined game. Seat 0 moves first, racks are sorted, and tiles are drawn from the bag's start."""

    def __init__(
        self, judge: Judge, board: bytes, racks: Sequence[bytes], scores: Sequence[float], bag: bytes
    ) -> None:
        self._judge = judge
        self._board = board
        self._racks = list(racks)
        self._scores = list(scores)
        self._bag = bag
        self._prospects = [0.0] * len(racks)
        self._seat = 0
        self._idle = 0
        self.over = False

    @property
    def lead(self) -> float:
        """Seat 0's points over its best opponent's. Until the end, each seat's last leave counts too."""
        own, *others = (
            self._scores if self.over else map(sum, zip(self._scores, self._prospects, strict=True))
        )
        return own - max(others)

    def take(self, move: Found | None, kept: int, worth: Worth) -> None:
        """Lay `move`, or without one swap the tiles that are not `kept`."""
        seat, rack = self._seat, self._racks[self._seat]
        leave = part_of(rack, kept)
        wanted = len(rack) - len(leave)
        self._racks[seat] = bytes(sorted(leave + self._bag[:wanted]))
        self._bag = self._bag[wanted:]
        self._prospects[seat] = float(worth[kept])
        self._seat = (seat + 1) % len(self._racks)
        if move:
            self._board, self._idle = after(self._board, move), 0
            self._scores[seat] += move.score
        else:
            self._bag += part_of(rack, ~kept)
            self._idle += 1
        if not self._racks[seat] or self._idle == len(self._racks):
            self._end(seat)

    def take_best(self, budget: Budget) -> None:
        budget.spend()
        rack = self._racks[self._seat]
        others = None if self._bag else b"".join(self._racks[: self._seat] + self._racks[self._seat + 1 :])
        worth = self._judge.worth(rack, others)
        move = self._judge.best_move(self._board, rack, worth)
        self.take(move, move.kept if move else (1 << len(rack)) - 1, worth)

    def finish(self, budget: Budget) -> None:
        while not self.over:
            self.take_best(budget)

    def _end(self, last: int) -> None:
        left = [rack_value(rack.decode(), self._judge.position.tiles.values) for rack in self._racks]
        self._scores = [score - lost for score, lost in zip(self._scores, left, strict=True)]
        if not self._racks[last]:
            self._scores[last] += sum(left)
        self.over = True
