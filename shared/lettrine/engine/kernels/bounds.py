"""Upper bounds on equity, for each part of the rack and each span of the board.

A span is the squares of one main word: some hold tiles, and a part of the rack fills the others.
"""

import numpy as np

from lettrine.engine.kernels.anagrams import ITSELF, KEYS, Anagrams, completions
from lettrine.engine.kernels.bits import count_bits, integer, lowest_bit
from lettrine.engine.kernels.compiling import part
from lettrine.engine.kernels.layout import LINE, NO_CROSSING, PARTS, PLACES, Record
from lettrine.engine.kernels.nodes import LETTERS, SYMBOL, TURN, Graph, child
from lettrine.engine.kernels.racks import kind_of, size_of, tile_at
from lettrine.engine.kernels.worth import Worth
from lettrine.rules.board import SIZE
from lettrine.rules.tiles import RACK_SIZE

MOST_BLANKS = 2
"""No move that lays more is found. No set of tiles has more."""
TIERS = 64
TIER_POINTS = 4
NO_SPAN = -1
_SPANS = 2 * SIZE * SIZE * RACK_SIZE + 1
_SIZES = RACK_SIZE + 1
_PARTS_OF_A_SIZE = 35
SEVERAL = 2
"""Spans are told apart by the tiles that they hold: none, one or several."""

BOUNDS = np.dtype(
    [
        # By the part of the rack that is laid.
        ("key", "i8", PARTS),
        ("completions", "i4", PARTS),
        ("points", "i4", PARTS),
        ("highest", "i4", PARTS),
        ("second_highest", "i4", PARTS),
        # By the tiles that a span holds, and the number laid: the parts that may spell a word there.
        ("parts", "u1", (SEVERAL + 1, _SIZES, _PARTS_OF_A_SIZE)),
        ("part_count", "i4", (SEVERAL + 1, _SIZES)),
        ("most_with_worth", "f8", (SEVERAL + 1, _SIZES)),
        ("most_points", "i4", (SEVERAL + 1, _SIZES)),
        ("completed_by", "i4", _SIZES),
        # By place: the slots whose tile may be laid there, and the highest of their values.
        ("takers", "i4", PLACES),
        ("cap", "i4", PLACES),
        # By span. Those of a tier form a list.
        ("start", "i2", _SPANS),
        ("end", "i2", _SPANS),
        ("bound", "f8", _SPANS),
        ("following", "i2", _SPANS),
        ("first", "i2", TIERS),
        ("spans", "i8"),
        ("promising", "u1", _PARTS_OF_A_SIZE),  # For the span being tried.
        ("whole", "i8"),
        ("own_letters", "i8"),  # Those that the rack can lay without a blank.
        ("equity", "f8"),  # The best so far, which is all that a bound must beat.
    ],
    align=True,
)


@part
def bound_parts(
    anagrams: Anagrams, rack: int, worth: Worth, scoring: Record, work: Record, bounds: Record
) -> None:
    size, repeats = size_of(rack), 0
    bounds.whole = whole = (1 << size) - 1
    bounds.own_letters = work.playable[whole & ~work.slots[0]]
    for slot in range(size):
        kind = kind_of(tile_at(rack, slot))
        repeats |= work.slots[kind] & (work.slots[kind] - 1)
        value = scoring.values[kind]
        for rest in range(1 << slot):
            laid = rest | 1 << slot
            bounds.key[laid], bounds.points[laid] = bounds.key[rest] + KEYS[kind], bounds.points[rest] + value
            bounds.highest[laid] = max(bounds.highest[rest], value)
            bounds.second_highest[laid] = max(bounds.second_highest[rest], min(bounds.highest[rest], value))
    # In a loop of their own, these reads from memory do not wait for each other.
    for laid in range(1, whole + 1):
        bounds.completions[laid] = completions(anagrams, bounds.key[laid])
    for count in range(_SIZES):
        bounds.completed_by[count] = 0
        for held in range(SEVERAL + 1):
            bounds.part_count[held, count] = bounds.most_points[held, count] = 0
            bounds.most_with_worth[held, count] = -np.inf
    for laid in range(1, whole + 1):
        blanks = count_bits(laid & work.slots[0])
        # Of equal tiles, the first are laid.
        if not (laid & repeats) >> 1 & ~laid and blanks <= MOST_BLANKS:
            _add_part(laid, blanks, worth[whole ^ laid], bounds)


@part
def _add_part(laid: int, blanks: int, worth: float, bounds: Record) -> None:
    count, found = count_bits(laid), integer(bounds.completions[laid])
    if blanks:
        found = bounds.completions[laid] = LETTERS | (ITSELF if blanks > 1 or found & LETTERS else 0)
    bounds.completed_by[count] |= found
    for held in range(SEVERAL + 1):
        if held == SEVERAL or found & (LETTERS if held else ITSELF):
            bounds.parts[held, count, bounds.part_count[held, count]] = laid
            bounds.part_count[held, count] += 1
            points = bounds.points[laid]
            bounds.most_points[held, count] = max(bounds.most_points[held, count], points)
            bounds.most_with_worth[held, count] = max(bounds.most_with_worth[held, count], points + worth)


@part
def bound_spans(graph: Graph, scoring: Record, work: Record, bounds: Record) -> None:
    """List, in tiers, the spans whose bound beats `bounds.equity`."""
    bounds.spans = 0
    for tier in range(TIERS):
        bounds.first[tier] = NO_SPAN
    for wall in range(0, PLACES, LINE):
        anchors = 0
        for at in range(wall, wall + LINE):
            anchors |= work.anchor[at]
        if anchors:
            _bound_line(graph, wall, scoring, work, bounds)
    for span in range(bounds.spans):
        tier = int(max(0, min(TIERS - 1, bounds.bound[span] / TIER_POINTS)))
        bounds.following[span], bounds.first[tier] = bounds.first[tier], span


@part
def _bound_line(graph: Graph, wall: int, scoring: Record, work: Record, bounds: Record) -> None:
    """Going backwards, the graph reads each run of tiles, and tells what may stand before and after it."""
    letters, size = work.playable[bounds.whole], count_bits(bounds.whole)
    node, to_anchor, after_run = graph[0], SIZE, wall
    for step in range(SIZE):
        start = (wall + SIZE - step) % PLACES
        if work.tile[start]:
            node = child(graph, node, work.tile[start] & SYMBOL)
            if work.tile[start - 1]:
                continue
            # From here on, a word holds the whole run, and either starts with it or has a letter before it.
            if to_anchor <= size and child(graph, node, integer(TURN)) & work.allowed[after_run] & letters:
                _bound_from(start, size, scoring, work, bounds)
            continue
        allowed = work.allowed[start] & letters & (node if work.tile[start + 1] else LETTERS)
        takers = bounds.whole
        if allowed != letters:
            takers, rest = work.slots[0] if allowed else 0, allowed & bounds.own_letters
            while rest:
                takers, rest = takers | work.slots[lowest_bit(rest)], rest & (rest - 1)
        bounds.takers[start], bounds.cap[start] = takers, bounds.highest[np.uint64(takers)]
        node, after_run = graph[0], start
        to_anchor = SIZE if not takers else 1 if work.anchor[start] else to_anchor + 1
        if (to_anchor <= size) & (work.tile[start - 1] == 0):
            _bound_from(start, size, scoring, work, bounds)


@part
def _bound_from(start: int, size: int, scoring: Record, work: Record, bounds: Record) -> None:
    laid = held = symbol = touches = main = beside = 0
    factor, span, equity = 1, np.uint64(bounds.spans), bounds.equity
    for step in range(LINE):
        at = (start + step) % PLACES
        tile = work.tile[at]
        if tile:
            held, symbol, main = min(held + 1, SEVERAL), tile & SYMBOL, main + scoring.values[tile]
        elif (laid == size) | (bounds.takers[at] == 0):
            break
        else:
            laid, touches, factor = laid + 1, touches | work.anchor[at], factor * scoring.word_factor[at]
            most = scoring.letter_factor[at] * bounds.cap[at]
            main += most - bounds.cap[at]
            beside += (
                (work.crossing[at] != NO_CROSSING) * (work.crossing[at] + most) * scoring.word_factor[at]
            )
            beside += (laid == RACK_SIZE) * scoring.bonus
        if touches:
            kind = np.uint64(held), np.uint64(laid)
            points = main * factor + bounds.most_points[kind] * (factor - 1) + beside
            bound = bounds.most_with_worth[kind] + points
            completed = (held == SEVERAL) | (bounds.completed_by[kind[1]] >> symbol & 1 != 0)
            bounds.start[span], bounds.end[span], bounds.bound[span] = start, at + 1, bound
            span += np.uint64((work.tile[at + 1] == 0) & completed & (bound > equity))
    bounds.spans = span
