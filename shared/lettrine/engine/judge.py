"""Equity: a turn's points, plus the worth of the tiles that it keeps. No turn ahead is looked at."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lettrine.engine.chances import final_chances, odds_of
from lettrine.engine.choice import Choice, MoveChoice, SkipChoice, SwapChoice
from lettrine.engine.generator import Found, Generator, encoded, found_at, part_of, tiles_of
from lettrine.engine.kernels.anagrams import Anagrams
from lettrine.engine.kernels.layout import DOWN, PARTS, Records
from lettrine.engine.kernels.nodes import SYMBOL
from lettrine.engine.kernels.worth import KINDS, Counts, Worth, value_last_tiles, value_leaves_facing
from lettrine.engine.leaves import leave_model
from lettrine.engine.library import Engine
from lettrine.engine.position import SeatPosition
from lettrine.engine.slurs import makes_slur
from lettrine.engine.vocabulary import Vocabulary
from lettrine.rules.board import EMPTY_BOARD
from lettrine.rules.tiles import BLANK, RACK_SIZE

# A bot that may move does so after this many turns without one, so that a swap never ends the game.
_PATIENCE = 2
_TILES_IN = np.bitwise_count(np.arange(PARTS)).astype(np.int64)


class Option(NamedTuple):
    """A possible turn. `move` is None for a swap or a skip, and `kept` is a part of the rack."""

    choice: Choice
    move: Found | None
    kept: int
    equity: float

    @property
    def turn(self) -> Found:
        """As kernels take it: with no tiles, it swaps what it does not keep."""
        return self.move or Found(0, 0, 0, self.kept, 0)


class Judge:
    """Weighs the turns of one position, and of those that may follow it. For one thread."""

    def __init__(
        self, engine: Engine, position: SeatPosition, vocabulary: Vocabulary = "whole", *, slurs: bool = False
    ) -> None:
        self.position = position
        self.board, self.rack = encoded(position)
        self.generator = Generator(engine.graph(vocabulary), position)
        self.language = engine.language
        self.leaves = leave_model(engine.language, position.rules.seven_tile_bonus)
        self.odds = odds_of(engine.language, position.rules.seven_tile_bonus)
        self._engine = engine
        self._vocabulary: Vocabulary = vocabulary
        self._slurs = slurs

    @cached_property
    def anagrams(self) -> Anagrams:
        return self._engine.anagrams(self._vocabulary)

    @cached_property
    def _off_board(self) -> Counts:
        tiles = (self.position.unseen + self.position.rack).replace(BLANK, "@").encode()
        return np.bincount(np.frombuffer(tiles, np.uint8) & SYMBOL, minlength=KINDS)

    def worth(self, rack: bytes, others: bytes | None) -> Worth:
        """Value each part of a sorted rack. `others` is the opponents' tiles, once the bag is empty."""
        worth = np.zeros(PARTS)
        if others is None:
            value_leaves_facing(rack, self._off_board, self.position.bag, self.leaves, worth)
        else:
            value_last_tiles(rack, others, self.generator.scoring, worth)
        return worth

    def best_move(self, board: bytes, rack: bytes, worth: Worth) -> Found | None:
        """Return a move with the most equity, whatever its words."""
        return self.generator.best(self.anagrams, board, rack, worth)

    def own_worth(self) -> Worth:
        return self.worth(self.rack, None if self.position.bag else self.position.unseen.encode())

    def own_moves(self) -> Records:
        return self.generator.moves(self.board, self.rack).copy()

    def ranked(self, moves: Records, merits: NDArray[np.float64]) -> Iterator[Option]:
        """Yield the seat's moves by falling merit, less those that make a slur."""
        for index in np.argsort(-merits, kind="stable"):
            if option := self.offered(found_at(moves, index), float(merits[index])):
                yield option

    def offered(self, move: Found, equity: float) -> Option | None:
        """Return None for a move that makes a slur, unless the judge was made to allow them."""
        tiles = tiles_of(self.board, move)
        if not self._slurs and makes_slur(self.position.board, tiles, self.language):
            return None
        return Option(MoveChoice(tiles), move, move.kept, equity)

    def by_equity(self, worth: Worth) -> Iterator[Option]:
        moves, premiums = self.own_moves(), self.position.premiums
        if self.position.board == EMPTY_BOARD and premiums == tuple(
            map("".join, zip(*premiums, strict=True))
        ):
            moves = moves[moves["start"] < DOWN]  # Each first move has its mirror image.
        return self.ranked(moves, moves["score"] + worth[moves["kept"]])

    def skip(self, worth: Worth) -> Option:
        whole = (1 << len(self.rack)) - 1
        return Option(SkipChoice(), None, whole, float(worth[whole]))

    def without_move(self, worth: Worth) -> Option:
        """Return the best swap, or a skip if there can be none."""
        whole = (1 << len(self.rack)) - 1
        if not self.position.swappable:
            return self.skip(worth)
        allowed = _TILES_IN[:whole] >= len(self.rack) - self.position.swappable
        return self.swap(int(np.where(allowed, self._for_swaps(worth)[:whole], -np.inf).argmax()), worth)

    def swap(self, kept: int, worth: Worth) -> Option:
        equity = float(self._for_swaps(worth)[kept])
        return Option(SwapChoice(part_of(self.rack, ~kept).decode()), None, kept, equity)

    def _for_swaps(self, worth: Worth) -> Worth:
        """A leave's worth counts on a move's draw from the bag, whereas a swap leaves the bag as large."""
        tempo, bag = self.leaves["tempo"], self.position.bag
        swaps: Worth = (
            worth - tempo.take(bag + _TILES_IN, mode="clip") + tempo.take(bag + RACK_SIZE, mode="clip")
        )
        return swaps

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

    def chance_after(self, option: Option) -> float:
        """Return the seat's chance of winning after a turn, by its equity alone."""
        position, kept = self.position, option.kept.bit_count()
        own, *others = position.scores
        if not others:
            return 1
        if not position.bag and not kept:
            # Who holds which of the last tiles may be unknown, so they are shared by number.
            left, sizes = (option.equity - option.turn.score) / 2, position.rack_sizes[1:]
            theirs = [
                score - left * size / max(1, sum(sizes)) for score, size in zip(others, sizes, strict=True)
            ]
            return final_chances([own + option.turn.score + left, *theirs])[0]
        laid = len(self.rack) - kept if option.move else 0
        gain = option.equity - self.odds.usual_leave if position.bag else option.turn.score
        unseen = position.bag + len(self.rack) - laid + sum(other.tiles for other in position.opponents[1:])
        return self.odds.chances([own + gain, *others], 1, unseen)[0]
