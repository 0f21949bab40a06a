"""The word graph, a GADDAG, and how to walk it.

Each word is in it once for each of its letters: backwards from that letter, then TURN, then the
rest. CAT is C>AT, AC>T and TAC>. So a search can start on any square and grow both ways.

A symbol is 0 for TURN, or 1 to 26 for a letter. A node is one integer: a bit for each symbol that
can follow, the bit WORD, and from bit 32 the place of its children, which stand side by side. So
a search can give up on a node without reading it from memory. The root is at place 0.
"""

import numpy as np
from numpy.typing import NDArray

from lettrine.engine.kernels.bits import count_bits
from lettrine.engine.kernels.compiling import part

Graph = NDArray[np.int64]

TURN = 0
LETTERS = (1 << 27) - 2
WORD = 1 << 27
SYMBOL = 31
"""Takes the symbol out of a tile, or out of a letter in ASCII."""


@part
def child(graph: Graph, node: int, symbol: int) -> int:
    """Return the node after `symbol`, or 0, which leads nowhere. There is no branch to mispredict."""
    found: int = graph[np.uint64((node >> 32) + count_bits(node & ((1 << symbol) - 1)))]
    return found & -(node >> symbol & 1)
