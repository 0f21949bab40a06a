"""From sorted strings to the smallest graph that holds them, in one pass."""

import numpy as np
from numpy.typing import NDArray

from lettrine.engine.kernels.bits import count_bits
from lettrine.engine.kernels.compiling import kernel, part
from lettrine.engine.kernels.nodes import LETTERS, SYMBOL, WORD, Graph

WIDTH = 17
"""A string's row: up to 15 letters, a turn, and at least one NUL."""
FULL = -1

Integers = NDArray[np.int64]


@kernel
def add_strings(
    rows: NDArray[np.uint8], graph: Graph, register: Integers, masks: Integers, children: Integers
) -> int:
    """Add strings that share their first symbol. Return the node after it, or FULL.

    `graph[0]` is the first free place. `register` is a hash table of the nodes so far, as long as
    the graph, a power of two. `masks` and `children` hold the open nodes of the last string, by depth.
    """
    depth = 1
    masks[1] = 0
    for row in range(len(rows) + 1):
        if 8 * (graph[0] + 32 * WIDTH) > 7 * len(graph):
            return FULL
        shared = 1
        if row == len(rows):
            shared = 0
        elif row:
            while rows[row, shared] == rows[row - 1, shared]:
                shared += 1
        while depth > shared:
            node = _closed(graph, register, masks[depth], children[depth])
            depth -= 1
            if not depth:
                return node
            children[depth, count_bits(masks[depth] & ~WORD) - 1] = node
        while rows[row, depth]:
            masks[depth] |= 1 << (rows[row, depth] & SYMBOL)
            depth += 1
            masks[depth] = 0
        masks[depth] = WORD
    return 0


@part
def _closed(graph: Graph, register: Integers, mask: int, children: Integers) -> int:
    """Return the one node that has these symbols and children, storing it if it is new."""
    count = count_bits(mask & (LETTERS | 1))
    slot = mask
    for at in range(count):
        slot = (slot ^ children[at]) * 0x2545F4914F6CDD1D
        slot ^= slot >> 32
    while True:
        slot &= len(register) - 1
        node: int = register[slot]
        if not node:
            break
        if node & 0xFFFFFFFF == mask:
            at = 0
            while at < count and graph[(node >> 32) + at] == children[at]:
                at += 1
            if at == count:
                return node
        slot += 1
    for at in range(count):
        graph[graph[0] + at] = children[at]
    new: int = graph[0] << 32 | mask
    register[slot] = new
    graph[0] += count
    return new
