"""Building a word graph, one first letter at a time so that memory stays small."""

from collections.abc import Iterable
from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray

from lettrine.engine.kernels.minimise import FULL, WIDTH, add_strings
from lettrine.engine.kernels.nodes import SYMBOL, Graph
from lettrine.lexicons.wordlist import LONGEST

_TURN = ord("@")
_SMALLEST = 1 << 12

Rows = NDArray[np.uint8]


def build_graph(words: Iterable[str]) -> Graph:
    """Return the graph of `words`, which are distinct and playable. There may be none."""
    spelled = np.fromiter(words, f"S{LONGEST}").view(np.uint8).reshape(-1, LONGEST)
    room = max(_SMALLEST, 1 << int(np.count_nonzero(spelled) // 2).bit_length())
    while (graph := _build(spelled, room)) is None:
        room *= 2
    graph.flags.writeable = False
    return graph


def _build(spelled: Rows, room: int) -> Graph | None:
    graph, register = np.zeros(room, np.int64), np.zeros(room, np.int64)
    masks, children = np.zeros(WIDTH, np.int64), np.zeros((WIDTH, 32), np.int64)
    graph[0], root, firsts = 1, 0, []
    for letter in ascii_uppercase.encode():
        if len(rows := _strings_from(letter, spelled)):
            firsts.append(add_strings(rows, graph, register, masks, children))
            root |= 1 << (letter & SYMBOL)
            if firsts[-1] == FULL:
                return None
    end = int(graph[0])
    graph[0] = end << 32 | root
    # `child` may read one place past a node's children.
    return np.concatenate([graph[:end], np.array([*firsts, 0], np.int64)])


def _strings_from(letter: int, spelled: Rows) -> Rows:
    """Return, sorted, the graph's strings that start with `letter`."""
    parts = []
    for pivot in range(LONGEST):
        words = spelled[spelled[:, pivot] == letter]
        rows = np.zeros((len(words), WIDTH), np.uint8)
        rows[:, : pivot + 1] = words[:, pivot::-1]
        rows[:, pivot + 1] = _TURN
        rows[:, pivot + 2 : LONGEST + 1] = words[:, pivot + 1 :]
        parts.append(rows)
    strings = np.concatenate(parts)
    strings.view(f"S{WIDTH}").sort(axis=0, kind="stable")
    return strings
