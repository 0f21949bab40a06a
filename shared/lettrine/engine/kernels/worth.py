"""What the tiles kept are worth, and so which move is best."""

from math import comb

import numpy as np
from numpy.typing import NDArray

from lettrine.engine.kernels.bits import count_bits
from lettrine.engine.kernels.compiling import kernel, part
from lettrine.engine.kernels.layout import PARTS, TILE, Record, Records
from lettrine.engine.kernels.nodes import SYMBOL
from lettrine.engine.kernels.racks import kind_of, packed, size_of, tile_at
from lettrine.rules.tiles import RACK_SIZE

KINDS = 27
"""The blank, then the letters."""
VOWELS = sum(1 << (letter & SYMBOL) for letter in b"AEIOU")
# A tile left at the end counts twice, off one score and onto another; and not going out gives a turn away.
_KEPT = 2.0
_NOT_OUT = 10.0

STEPS = np.array(
    [[comb(KINDS - 1 + nth, nth) + comb(kind + nth, nth + 1) for kind in range(KINDS)] for nth in range(7)]
)
"""Sorted tiles have a rank, the fewest tiles first: the sum of `STEPS[nth, kind]` over them."""
LEAVES = comb(KINDS + RACK_SIZE - 1, RACK_SIZE - 1)
"""How many sets there are of up to six tiles."""
TABLE_UNIT = 0.5
STAGE_ENDS = np.array([7, 14, 30])
"""The most tiles in the bag, for each stage of the game but the opening one."""
STAGES = len(STAGE_ENDS) + 1
TEMPOS = 24

LEAVE_MODEL = np.dtype(
    [
        ("table", "i1", LEAVES),  # By rank, in TABLE_UNIT: a leave's worth with a full bag.
        ("share", "f8", KINDS),  # Of the whole set.
        ("alone", "f8", KINDS),  # The table's worth of one tile.
        ("together", "f8", (KINDS, KINDS)),  # What it gives two tiles, beyond what each has alone.
        # By stage: weights of the table, of the unseen tiles alone and with those kept, and of each tile.
        ("weights", "f8", (STAGES, 3)),
        ("tiles", "f8", (STAGES, KINDS)),
        ("drawing", "f8", (STAGES, RACK_SIZE + 1)),  # By the number of tiles to draw.
        ("tempo", "f8", TEMPOS),  # By what the draw leaves in the bag, from -7. It decides who goes out.
    ],
    align=True,
)

Worth = NDArray[np.float64]
"""Points, by part of a rack."""
Counts = NDArray[np.int64]
"""Tiles, by kind."""


@kernel
def value_leaves(rack: bytes, model: Record, worth: Worth) -> None:
    """Value each part of a sorted rack, as the start of the next rack, whatever the unseen tiles."""
    _look_up(packed(rack), model, worth)


@kernel
def value_leaves_facing(rack: bytes, off_board: Counts, bag: int, model: Record, worth: Worth) -> None:
    """Value each part of a sorted rack, given the bag's size and the tiles that are not on the board."""
    value_draws(packed(rack), off_board, bag, model, worth)


@kernel
def value_last_tiles(rack: bytes, others: bytes, scoring: Record, worth: Worth) -> None:
    """Value each part of a rack once the bag is empty. `others` holds the opponents' tiles."""
    points = 0
    for slot in range(len(others)):
        points += scoring.values[others[slot] & TILE]
    value_ending(packed(rack), points, scoring, worth)


@kernel
def best_of(moves: Records, worth: Worth) -> int:
    """Return the index of the first move with the most points and worth together."""
    best, most = 0, -np.inf
    for index in range(len(moves)):
        equity = moves[index].score + worth[moves[index].kept]
        if equity > most:
            best, most = index, equity
    return best


@part
def value_ending(rack: int, others_points: int, scoring: Record, worth: Worth) -> None:
    worth[0] = -_NOT_OUT
    for slot in range(size_of(rack)):
        for rest in range(1 << slot):
            worth[rest | 1 << slot] = worth[rest] - _KEPT * scoring.values[tile_at(rack, slot)]
    worth[0] = 2 * others_points


@part
def value_draws(rack: int, off_board: Counts, bag: int, model: Record, worth: Worth) -> None:
    """Correct the table for how the unseen tiles differ from a full bag, and for how few are left."""
    size, stage = size_of(rack), 0
    while stage < len(STAGE_ENDS) and bag > STAGE_ENDS[stage]:
        stage += 1
    of_table, of_unseen, of_fit = model.weights[stage, 0], model.weights[stage, 1], model.weights[stage, 2]
    _look_up(rack, model, worth)
    for kept in range(1 << size):
        worth[kept] *= of_table
    for slot in range(size):
        kind = kind_of(tile_at(rack, slot))
        own, fit = model.tiles[stage, kind], of_fit * surplus(rack, off_board, model.together[kind], model)
        for kept in range(1 << size):
            worth[kept] += (kept >> slot & 1) * (own + fit * min(bag, RACK_SIZE - count_bits(kept)))
    unseen = of_unseen * surplus(rack, off_board, model.alone, model)
    for kept in range(1 << size):
        wanted = RACK_SIZE - count_bits(kept)
        tempo = model.tempo[min(bag - wanted + RACK_SIZE, TEMPOS - 1)]
        worth[kept] += unseen * min(bag, wanted) + model.drawing[stage, wanted] + tempo


@part
def surplus(rack: int, off_board: Counts, values: Worth, model: Record) -> float:
    """Return how much more of `values` an unseen tile has, on average, than one from a full bag."""
    total, usual, count = 0.0, 0.0, -size_of(rack)
    for kind in range(KINDS):
        total, count = total + off_board[kind] * values[kind], count + off_board[kind]
        usual += model.share[kind] * values[kind]
    for slot in range(size_of(rack)):
        total -= values[kind_of(tile_at(rack, slot))]
    return total / max(1, count) - usual


@part
def _look_up(rack: int, model: Record, worth: Worth) -> None:
    """`worth` first holds the ranks. Seven tiles have none, and are worth the mean of their sixes."""
    size = size_of(rack)
    worth[0] = 0
    for slot in range(size):
        kind = kind_of(tile_at(rack, slot))
        for rest in range(1 << slot):
            worth[rest | 1 << slot] = worth[rest] + STEPS[count_bits(rest), kind]
    for kept in range(min(1 << size, PARTS - 1)):
        worth[kept] = TABLE_UNIT * model.table[np.uint64(worth[kept])]
    if size == RACK_SIZE:
        worth[PARTS - 1] = 0
        for slot in range(RACK_SIZE):
            worth[PARTS - 1] += worth[PARTS - 1 ^ 1 << slot] / RACK_SIZE
