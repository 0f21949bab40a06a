"""Playing a game on with every tile known, each seat taking the turn with the most equity."""

from collections.abc import Sequence

import numpy as np

from lettrine.engine.budget import Budget
from lettrine.engine.generator import Found
from lettrine.engine.judge import Judge
from lettrine.engine.kernels.layout import MOVE, Record
from lettrine.engine.kernels.rollout import (
    BAG_ROOM,
    GAME,
    MOST_SEATS,
    deal_tiles,
    set_board,
    take_best_turn,
    take_turn,
)
from lettrine.engine.kernels.worth import Worth
from lettrine.rules.tiles import RACK_SIZE, holds


def game_at(judge: Judge) -> Record:
    """Return a `GAME` for the judge's own position, to be dealt from its rack and its unseen tiles."""
    position = judge.position
    if any(len(other.known) > other.tiles for other in position.opponents):
        raise ValueError("An opponent is known to hold more tiles than they have.")
    if not holds(position.unseen, "".join(other.known for other in position.opponents)):
        raise ValueError("An opponent is known to hold a tile that is in sight.")
    return imagined_game(
        judge, judge.board, position.rack_sizes, position.bag, len(position.rack + position.unseen)
    )


def imagined_game(judge: Judge, board: bytes, sizes: Sequence[int], bag: int, tiles: int) -> Record:
    """Return a `GAME` with no tile dealt. Raise `ValueError` for a deal that no kernel may be given."""
    if len(sizes) > MOST_SEATS or max(sizes) > RACK_SIZE:
        raise ValueError(f"A game has up to {MOST_SEATS} seats, with up to {RACK_SIZE} tiles each.")
    if not 0 <= bag <= min(BAG_ROOM, tiles - sum(sizes)):
        raise ValueError(f"A bag of {bag} and racks of {sum(sizes)} cannot be dealt from {tiles} tiles.")
    game = np.zeros(1, GAME)[0]
    game["swap_min_bag"] = judge.position.rules.swap_min_bag
    set_board(judge.generator.graph, board, judge.generator.scoring, game["board"])
    return game


class Playout:
    """An imagined game. Seat 0 moves first, racks are sorted, and tiles are drawn from the bag's start."""

    def __init__(
        self, judge: Judge, board: bytes, racks: Sequence[bytes], scores: Sequence[float], bag: bytes
    ) -> None:
        self._judge = judge
        deal, sizes = np.array([*b"".join(racks), *bag], np.uint8), [len(rack) for rack in racks]
        self._game = imagined_game(judge, board, sizes, len(bag), len(deal))
        deal_tiles(deal, np.array(sizes), np.array(scores, np.float64), len(bag), self._game)

    @property
    def over(self) -> bool:
        return bool(self._game["over"])

    @property
    def lead(self) -> float:
        """Seat 0's points over its best opponent's. Until the end, each seat's last leave counts too."""
        own, *others = (self._game["scores"] + self._game["prospects"])[: self._game["seats"]]
        return float(own - max(others))

    def take(self, move: Found | None, kept: int, worth: Worth) -> None:
        """Lay `move`, or without one swap the tiles that are not `kept`."""
        generator, turn = self._judge.generator, np.array([move or Found(0, 0, 0, kept, 0)], MOVE)[0]
        take_turn(generator.graph, turn, worth[kept], generator.scoring, self._game)

    def take_best(self, budget: Budget) -> None:
        budget.spend()
        judge = self._judge
        take_best_turn(
            judge.generator.graph, judge.anagrams, judge.leaves, judge.generator.scoring, self._game
        )

    def finish(self, budget: Budget) -> None:
        while not self.over:
            self.take_best(budget)
