"""What the tiles kept are worth, and so which move is best."""

import numpy as np
from numpy.typing import NDArray

from lettrine.engine.kernels.bits import count_bits, lowest_bit
from lettrine.engine.kernels.compiling import kernel
from lettrine.engine.kernels.layout import BLANK, TILE, Record, Records
from lettrine.engine.kernels.nodes import SYMBOL

KINDS = 27
"""The blank, then the letters."""
VOWELS = sum(1 << (letter & SYMBOL) for letter in b"AEIOU")
# A tile left at the end counts twice, off one score and onto another; and not going out gives a turn away.
_KEPT = 2.0
_NOT_OUT = 10.0

LEAVE_MODEL = np.dtype(
    [("tiles", "f8", (8, KINDS)), ("pairs", "f8", (8, KINDS, KINDS)), ("vowels", "f8", (8, 8))]
)
"""By size of leave: a term for each tile, for each two tiles, and for the number of vowels."""

Worth = NDArray[np.float64]
"""Points, by part of a rack."""


@kernel
def value_leaves(rack: bytes, model: Record, worth: Worth) -> None:
    """Value each part of a sorted rack, as the start of the next rack."""
    for kept in range(1 << len(rack)):
        size, vowels, points, rest = count_bits(kept), 0, 0.0, kept
        while rest:
            tile = rack[lowest_bit(rest)]
            kind = 0 if tile == BLANK else tile & SYMBOL
            vowels += VOWELS >> kind & 1
            points += model.tiles[size, kind]
            rest = others = rest & (rest - 1)
            while others:
                other = rack[lowest_bit(others)]
                points += model.pairs[size, kind, 0 if other == BLANK else other & SYMBOL]
                others &= others - 1
        worth[kept] = points + model.vowels[size, vowels]


@kernel
def value_last_tiles(rack: bytes, others: bytes, scoring: Record, worth: Worth) -> None:
    """Value each part of a rack once the bag is empty. `others` holds the opponents' tiles."""
    worth[0] = -_NOT_OUT
    for slot in range(len(rack)):
        for rest in range(1 << slot):
            worth[rest | 1 << slot] = worth[rest] - _KEPT * scoring.values[rack[slot] & TILE]
    worth[0] = 0
    for slot in range(len(others)):
        worth[0] += 2 * scoring.values[others[slot] & TILE]


@kernel
def best_of(moves: Records, worth: Worth) -> int:
    """Return the index of the first move with the most points and worth together."""
    best, most = 0, -np.inf
    for index in range(len(moves)):
        equity = moves[index].score + worth[moves[index].kept]
        if equity > most:
            best, most = index, equity
    return best
