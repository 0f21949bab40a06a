"""Equity: a turn's points, plus the worth of the tiles that it keeps. No turn ahead is looked at."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lettrine.engine.choice import Choice, MoveChoice, SkipChoice, SwapChoice
from lettrine.engine.generator import Found, Generator, encoded, found_at, part_of, tiles_of
from lettrine.engine.kernels.layout import PARTS, Records
from lettrine.engine.kernels.worth import Worth, best_of, value_last_tiles, value_leaves
from lettrine.engine.leaves import leave_model
from lettrine.engine.library import Engine
from lettrine.engine.position import SeatPosition
from lettrine.engine.slurs import makes_slur
from lettrine.engine.vocabulary import Vocabulary

# A bot that may move does so after this many turns without one, so that a swap never ends the game.
_PATIENCE = 2
_TILES_IN = np.bitwise_count(np.arange(PARTS))


class Option(NamedTuple):
    """A possible turn. `move` is None for a swap or a skip, and `kept` is a part of the rack."""

    choice: Choice
    move: Found | None
    kept: int
    equity: float


class Judge:
    """Weighs the turns of one position, and of those that may follow it. For one thread."""

    def __init__(self, engine: Engine, position: SeatPosition, vocabulary: Vocabulary = "whole") -> None:
        self.position = position
        self.board, self.rack = encoded(position)
        self.generator = Generator(engine.graph(vocabulary), position)
        self._language = engine.language
        self._leaves = leave_model(engine.language, position.rules.seven_tile_bonus)

    def worth(self, rack: bytes, others: bytes | None) -> Worth:
        """Value each part of a sorted rack. `others` is the opponents' tiles, once the bag is empty."""
        worth = np.zeros(PARTS)
        if others is None:
            value_leaves(rack, self._leaves, worth)
        else:
            value_last_tiles(rack, others, self.generator.scoring, worth)
        return worth

    def best_move(self, board: bytes, rack: bytes, worth: Worth) -> Found | None:
        moves = self.generator.moves(board, rack)
        return found_at(moves, best_of(moves, worth)) if len(moves) else None

    def own_worth(self) -> Worth:
        return self.worth(self.rack, None if self.position.bag else self.position.unseen.encode())

    def own_moves(self) -> Records:
        return self.generator.moves(self.board, self.rack).copy()

    def ranked(self, moves: Records, merits: NDArray[np.float64]) -> Iterator[Option]:
        """Yield the seat's moves by falling merit, less those that make a slur."""
        for index in np.argsort(-merits, kind="stable"):
            move = found_at(moves, index)
            tiles = tiles_of(self.board, move)
            if not makes_slur(self.position.board, tiles, self._language):
                yield Option(MoveChoice(tiles), move, move.kept, float(merits[index]))

    def by_equity(self, worth: Worth) -> Iterator[Option]:
        moves = self.own_moves()
        return self.ranked(moves, moves["score"] + worth[moves["kept"]])

    def without_move(self, worth: Worth) -> Option:
        """Return the best swap, or a skip if there can be none."""
        whole = (1 << len(self.rack)) - 1
        if not self.position.swappable:
            return Option(SkipChoice(), None, whole, float(worth[whole]))
        allowed = _TILES_IN[:whole] >= len(self.rack) - self.position.swappable
        kept = int(np.where(allowed, worth[:whole], -np.inf).argmax())
        return Option(SwapChoice(part_of(self.rack, whole ^ kept).decode()), None, kept, float(worth[kept]))

    @property
    def may_wait(self) -> bool:
        """Tell whether the seat can afford a turn without a move."""
        return self.position.idle < min(_PATIENCE, self.position.rules.idle_rounds - 1)

    def options(self, count: int, worth: Worth) -> list[Option]:
        """Return up to `count` moves and, if it is sensible, the best swap. The best comes first."""
        options = list(islice(self.by_equity(worth), count))
        if not options or (self.position.swappable and self.may_wait):
            options.append(self.without_move(worth))
        return sorted(options, key=lambda option: -option.equity)
