"""Games between two seats that always take the turn with the most equity, by the model so far."""

from typing import Any, cast

import numba
import numpy as np
from numpy.typing import NDArray

from lettrine.engine.generator import Generator
from lettrine.engine.kernels.best import improve
from lettrine.engine.kernels.bits import integer
from lettrine.engine.kernels.compiling import Function
from lettrine.engine.kernels.layout import PARTS, TILE, WORK, Record, Records
from lettrine.engine.kernels.nodes import SYMBOL
from lettrine.engine.kernels.racks import only, size_of, with_tile
from lettrine.engine.kernels.rollout import GAME, deal_tiles, set_board, take_best_turn
from lettrine.engine.kernels.survey import copy_board, survey_packed_rack
from lettrine.engine.kernels.worth import KINDS, LEAVE_MODEL, value_draws
from lettrine.engine.library import Engine
from lettrine.engine.position import alone
from lettrine.rules.board import EMPTY_BOARD
from lettrine.rules.presets import Rules
from lettrine.rules.tiles import BLANK, RACK_SIZE

MOST_TURNS = 64
RACKS_A_BOARD = 16
_LEAST_BAG = 14
"""Random racks are tried on a board while the bag holds this many."""

TURN = np.dtype(
    [
        # Before the turn, for the seat that takes it.
        ("rack", "i8"),
        ("off_board", "u1", KINDS),
        ("bag", "u1"),
        ("unseen", "u1"),
        ("lead", "i2"),
        # The turn itself.
        ("leave", "i8"),
        ("worth", "f4"),
        ("moved", "?"),
        # The rest of the game.
        ("turns_left", "u1"),
        ("final_lead", "i2"),
    ],
    align=True,
)


def compiled(function: Function) -> Function:
    """Unlike a kernel, it may make arrays, and is not cached."""
    return cast(Function, cast(Any, numba.njit)(function))


class SelfPlay:
    def __init__(self, engine: Engine, rules: Rules, seed: int) -> None:
        opening = alone(EMPTY_BOARD, "", engine.language, rules)
        generator = Generator(engine.graph(), opening)
        self.anagrams, self.random = engine.anagrams(), np.random.default_rng(seed)
        self._tiles = np.frombuffer(opening.unseen.encode(), np.uint8)
        self.counts = np.bincount(np.where(self._tiles == ord(BLANK), 0, self._tiles & SYMBOL))
        self.values = generator.scoring["values"][:KINDS]
        self.model = np.zeros(1, LEAVE_MODEL)[0]
        self.model["weights"][:, 0], self.model["share"] = 1, self.counts / len(self._tiles)
        game, empty = np.zeros(1, GAME)[0], np.zeros(1, WORK)[0]
        game["swap_min_bag"] = rules.swap_min_bag
        set_board(generator.graph, "".join(EMPTY_BOARD).encode(), generator.scoring, empty)
        self._table = generator.graph, self.anagrams, self.model, generator.scoring, empty, game

    def adopt(self, model: Record) -> None:
        for field in LEAVE_MODEL.names or ():
            self.model[field] = model[field]

    def games(self, count: int) -> Records:
        """Return every turn of `count` games, in order."""
        turns = np.zeros(count * MOST_TURNS // 2, TURN)
        return turns[: _play(*self._table, self._deals(count), turns)]

    def racks(self, count: int) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """Return random racks, and each one's best equity less the mean of the others on the same board."""
        racks, equities = np.zeros(count, np.int64), np.zeros(count)
        _try_racks(*self._table, self._deals(count // RACKS_A_BOARD // 4), self.random, racks, equities)
        by_board = equities.reshape(-1, RACKS_A_BOARD)
        gains = (by_board - by_board.mean(axis=1, keepdims=True)) * RACKS_A_BOARD / (RACKS_A_BOARD - 1)
        return racks, gains.ravel()

    def _deals(self, count: int) -> NDArray[np.uint8]:
        return self.random.permuted(np.tile(self._tiles, (count, 1)), axis=1)


@compiled
def _start(deal: Any, empty: Record, game: Record) -> None:
    copy_board(empty, game.board)
    deal_tiles(deal, np.full(2, RACK_SIZE), np.zeros(2), len(deal) - 2 * RACK_SIZE, game)


@compiled
def _play(
    graph: Any,
    anagrams: Any,
    model: Record,
    scoring: Record,
    empty: Record,
    game: Record,
    deals: Any,
    turns: Any,
) -> int:
    count = 0
    for deal in deals:
        if count + MOST_TURNS > len(turns):
            break
        _start(deal, empty, game)
        first = count
        while not game.over and count < first + MOST_TURNS:
            turn, seat, count = turns[count], game.seat, count + 1
            turn.rack, turn.bag = game.racks[seat], game.in_bag
            turn.unseen = game.in_bag + size_of(game.racks[1 - seat])
            turn.off_board[:], turn.lead = game.off_board, game.scores[seat] - game.scores[1 - seat]
            take_best_turn(graph, anagrams, model, scoring, game)
            turn.leave, turn.moved = only(turn.rack, integer(game.turn.kept)), game.turn.tiles != 0
            turn.worth = game.worth[game.turn.kept]
        for index in range(first, count):
            seat = (index - first) % 2
            turns[index].turns_left = count - index - 1
            turns[index].final_lead = game.scores[seat] - game.scores[1 - seat]
    return count


@compiled
def _try_racks(
    graph: Any,
    anagrams: Any,
    model: Record,
    scoring: Record,
    empty: Record,
    game: Record,
    deals: Any,
    random: Any,
    racks: Any,
    equities: Any,
) -> None:
    count = 0
    for deal in deals:
        _start(deal, empty, game)
        while not game.over and game.in_bag >= _LEAST_BAG:
            # Drawn from all the tiles off the board. A blank is kind 0, and its tile is TILE.
            tiles = np.repeat(np.arange(KINDS), game.off_board)
            tiles[tiles == 0] = TILE
            for _ in range(RACKS_A_BOARD):
                rack = integer(0)
                for slot in range(RACK_SIZE):
                    drawn = slot + int(random.random() * (len(tiles) - slot))
                    tiles[slot], tiles[drawn] = tiles[drawn], tiles[slot]
                    rack = with_tile(rack, tiles[slot])
                value_draws(rack, game.off_board, game.in_bag, model, game.worth)
                game.bounds.equity = game.worth[: PARTS - 1].max()
                survey_packed_rack(rack, game.board)
                improve(graph, anagrams, rack, game.worth, scoring, game.board, game.bounds, game.turn)
                racks[count], equities[count], count = rack, game.bounds.equity, count + 1
            if count == len(racks):
                return
            take_best_turn(graph, anagrams, model, scoring, game)
