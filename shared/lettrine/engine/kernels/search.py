"""Every legal move.

From each anchor, words grow backwards and then forwards, all of them together, a square at a time.
They stand in `paths`, as a stack of ranges. Going breadth first makes the inner loops short, with
reads that do not wait for each other and filters that need no branch.
"""

import numpy as np

from lettrine.engine.kernels.bits import integer, lowest_bit
from lettrine.engine.kernels.compiling import kernel, part
from lettrine.engine.kernels.layout import AS_BLANK, LINE, PLACES, TILE_BITS, Record, Records
from lettrine.engine.kernels.nodes import SYMBOL, TURN, WORD, Graph, child
from lettrine.engine.kernels.scores import record_words
from lettrine.engine.kernels.survey import survey_board, survey_rack

FULL = -1


@kernel
def find_moves(
    graph: Graph, board: bytes, rack: bytes, scoring: Record, work: Record, paths: Records, moves: Records
) -> int:
    """Fill `moves` and return their number, or FULL if `paths` or `moves` is too short."""
    whole = (1 << len(rack)) - 1
    survey_rack(rack, work)
    survey_board(graph, board, integer(work.playable[whole]), scoring, work)
    work.found, work.full = 0, False
    for line in range(PLACES // LINE):
        find_in_line(graph, line, whole, scoring, work, paths, moves)
    found: int = FULL if work.full else work.found
    return found


@part
def find_in_line(
    graph: Graph, line: int, whole: int, scoring: Record, work: Record, paths: Records, moves: Records
) -> None:
    """Add one line's moves from `work.found`, for the board and the rack that were surveyed."""
    for anchor in range(line * LINE, (line + 1) * LINE):
        if work.anchor[anchor] and work.allowed[anchor] & work.playable[whole]:
            paths[0].node, paths[0].tiles, paths[0].kept = graph[0], 0, whole
            _grow(graph, anchor, scoring, work, paths, moves)


@part
def _grow(graph: Graph, anchor: int, scoring: Record, work: Record, paths: Records, moves: Records) -> None:
    """Find the moves whose first anchor is this one."""
    tile = work.tile
    pivot = anchor
    while tile[pivot + 1]:
        pivot += 1
    low, high, laid, at = integer(0), integer(1), integer(0), pivot
    while low < high:
        if tile[at]:
            high = _follow(graph, tile[at] & SYMBOL, paths, low, high, low)
        else:
            if at < anchor:
                top = _follow(graph, integer(TURN), paths, low, high, high)
                _grow_forwards(graph, at + 1, pivot + 1, laid, scoring, work, paths, high, top, moves)
                if work.anchor[at]:
                    return
            low, high = high, _lay(graph, at, integer(-1), laid, work, paths, low, high)
            laid += 1
        at -= 1


@part
def _grow_forwards(
    graph: Graph,
    start: int,
    at: int,
    laid: int,
    scoring: Record,
    work: Record,
    paths: Records,
    low: int,
    high: int,
    moves: Records,
) -> None:
    while low < high:
        if work.tile[at]:
            high = _follow(graph, work.tile[at] & SYMBOL, paths, low, high, low)
        else:
            record_words(start, at, scoring, work, paths, low, high, moves)
            low, high = high, _lay(graph, at, integer(1), laid, work, paths, low, high)
            laid += 1
        at += 1


@part
def _follow(graph: Graph, symbol: int, paths: Records, low: int, high: int, top: int) -> int:
    """Write from `top` the paths that go on with `symbol`, and return where they end."""
    for index in range(low, high):
        path, following = paths[np.uint64(index)], paths[np.uint64(top)]
        node = child(graph, path.node, symbol)
        following.node, following.tiles, following.kept = node, path.tiles, path.kept
        top += node != 0
    return top


@part
def _lay(
    graph: Graph, at: int, way: int, laid: int, work: Record, paths: Records, low: int, high: int
) -> int:
    """Write from `high` the paths with one more tile, on `at`, and return where they end.

    A blank is used only for a letter that the rack lacks: its other uses are added when a word is
    recorded. A path is dropped at once if the square after `at` would stop it.
    """
    allowed, beyond, blanks = work.allowed[at], at + way, work.slots[0]
    if not allowed:
        return high
    if work.tile[beyond]:
        fixed, free = 1 << (work.tile[beyond] & SYMBOL), 0
    elif way < 0:
        fixed, free = 1 << TURN, 0 if work.anchor[beyond] else work.allowed[beyond]
    else:
        fixed, free = WORD, work.allowed[beyond]
    earlier_shift, shift = (TILE_BITS, 0) if way < 0 else (0, TILE_BITS * laid)
    top = high
    for index in range(low, high):
        # Half of `paths` stays free, so that `_follow` can copy any range without a check.
        if 2 * (top + 32) > len(paths):
            work.full = True
            return high
        path = paths[np.uint64(index)]
        node, tiles, kept = path.node, path.tiles << earlier_shift, path.kept
        untried = node & allowed & work.playable[np.uint64(kept)]
        while untried:
            letter = lowest_bit(untried)
            untried &= untried - 1
            own = kept & work.slots[np.uint64(letter)]
            slots = own if own else kept & blanks
            following = paths[np.uint64(top)]
            following.node = after = child(graph, node, letter)
            following.tiles = tiles | (letter if own else letter | AS_BLANK) << shift
            following.kept = left = kept ^ (slots & -slots)
            top += after & (fixed | free & work.playable[np.uint64(left)]) != 0
    return top
