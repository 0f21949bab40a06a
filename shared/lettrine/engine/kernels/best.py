"""The move with the most equity, without listing the others.

Spans are taken from the highest bound down. In each, only the parts of the rack that could beat the
best move so far are looked up in the anagram index, and only their words are tried on the board.
"""

import numpy as np

from lettrine.engine.kernels.anagrams import (
    KEYS,
    RECORD,
    Anagrams,
    completions,
    letter_at,
    may_be_word,
    stamp,
    words_of,
)
from lettrine.engine.kernels.bits import count_bits, integer, lowest_bit
from lettrine.engine.kernels.bounds import BOUNDS, NO_SPAN, SEVERAL, TIERS, bound_parts, bound_spans
from lettrine.engine.kernels.compiling import kernel, part
from lettrine.engine.kernels.layout import AS_BLANK, MOVE, PLACES, TILE_BITS, WORK, Record, Records
from lettrine.engine.kernels.nodes import LETTERS, SYMBOL, Graph
from lettrine.engine.kernels.racks import packed, tile_at
from lettrine.engine.kernels.scores import weigh_squares
from lettrine.engine.kernels.survey import survey_board, survey_packed_rack
from lettrine.engine.kernels.worth import Worth

SEARCH = np.dtype([("work", WORK), ("bounds", BOUNDS), ("best", MOVE)], align=True)
"""It is passed as an array of one, since each field of a bare record slows the call."""


@kernel
def find_best(
    graph: Graph,
    anagrams: Anagrams,
    board: bytes,
    rack: bytes,
    worth: Worth,
    scoring: Record,
    search: Records,
) -> bool:
    """Find the move with the most points and worth together, if there is any move, as `search`'s `best`."""
    work, bounds, best = search[0].work, search[0].bounds, search[0].best
    survey_packed_rack(packed(rack), work)
    survey_board(graph, board, integer(work.playable[(1 << len(rack)) - 1]), scoring, work)
    best.tiles, bounds.equity = 0, -np.inf
    improve(graph, anagrams, packed(rack), worth, scoring, work, bounds, best)
    return bool(best.tiles)


@part
def improve(
    graph: Graph,
    anagrams: Anagrams,
    rack: int,
    worth: Worth,
    scoring: Record,
    work: Record,
    bounds: Record,
    best: Record,
) -> None:
    """Replace `best` and `bounds.equity` if a move beats them, on the board and rack that were surveyed."""
    bound_parts(anagrams, rack, worth, scoring, work, bounds)
    bound_spans(graph, scoring, work, bounds)
    for tier in range(TIERS - 1, -1, -1):
        span = bounds.first[tier]
        while span != NO_SPAN:
            if bounds.bound[span] > bounds.equity:
                start, end = bounds.start[span] % PLACES, bounds.end[span] % PLACES
                _try_span(anagrams, start, end, worth, scoring, work, bounds, best)
            span = bounds.following[span]


@part
def _try_span(
    anagrams: Anagrams,
    start: int,
    end: int,
    worth: Worth,
    scoring: Record,
    work: Record,
    bounds: Record,
    best: Record,
) -> None:
    base, laid, crossings = weigh_squares(start, end, scoring, work)
    held_key, count = _promising_parts(start, end, base, laid, worth, work, bounds)
    # No branch here waits for a read from memory.
    spelling = 0
    for index in range(count):
        used = bounds.promising[spelling] = bounds.promising[index]
        key, blanks = bounds.key[used] + held_key, used & work.slots[0]
        found = completions(anagrams, key) & LETTERS if blanks else may_be_word(anagrams, key)
        spelling += found | blanks & (blanks - 1) != 0

    for index in range(spelling):
        used = integer(bounds.promising[index])
        key, blanks = bounds.key[used] + held_key, count_bits(used & work.slots[0])
        beside_tiles = base + worth[bounds.whole ^ used]
        # Symbol 0 adds nothing to a key, so it stands for a blank that the part does not have.
        for one in range(1, 27) if blanks > 1 else range(1):
            others = completions(anagrams, key + KEYS[one]) & LETTERS & -(1 << one) if blanks else 1
            while others:
                word_key, others = key + KEYS[one] + KEYS[lowest_bit(others)], others & (others - 1)
                low, high = words_of(anagrams, word_key)
                for word in range(low, high, RECORD):
                    if anagrams[word] & 0xFF == stamp(word_key, end - start):
                        tiles, points = _fit(anagrams, integer(word), start, end, used, scoring, work)
                        if tiles and beside_tiles + points > bounds.equity:
                            bounds.equity = beside_tiles + points
                            best.tiles, best.score, best.kept = tiles, base + points, bounds.whole ^ used
                            best.start, best.crossings = start, crossings


@part
def _promising_parts(
    start: int, end: int, base: int, laid: int, worth: Worth, work: Record, bounds: Record
) -> tuple[int, int]:
    """List the parts that could beat the best move here. Return the span's own key, and their count."""
    held_key = symbol = nth = total = heaviest = capped = caps = 0
    lightest, fewest_takers = integer(work.weights[0]), bounds.whole
    for at in range(start, end):
        if work.tile[at]:
            symbol = work.tile[at] & SYMBOL
            held_key += KEYS[symbol]
        else:
            weight, nth = work.weights[nth], nth + 1
            total, lightest, heaviest = total + weight, min(lightest, weight), max(heaviest, weight)
            capped, caps = capped + weight * bounds.cap[at], caps + bounds.cap[at]
            if count_bits(bounds.takers[at]) < count_bits(fewest_takers):
                fewest_takers = bounds.takers[at]
    # Each tile counts `lightest` times. The rest is most if the highest tile is on the heaviest square.
    for_highest, for_others = heaviest - lightest, total - heaviest - lightest * (laid - 1)
    at_most, held = capped - lightest * caps, min(end - start - laid, SEVERAL)
    count, needed, whole = 0, bounds.equity - base, bounds.whole
    for index in range(bounds.part_count[held, laid]):
        used = bounds.promising[np.uint64(count)] = bounds.parts[held, laid, index]
        rest = min(at_most, for_highest * bounds.highest[used] + for_others * bounds.second_highest[used])
        most = lightest * bounds.points[used] + rest + worth[np.uint64(whole ^ used)]
        completed = (held == SEVERAL) | (bounds.completions[used] >> symbol & 1 != 0)
        count += (most > needed) & (used & fewest_takers != 0) & completed
    return held_key, count


@part
def _fit(
    anagrams: Anagrams, word: int, start: int, end: int, slots: int, scoring: Record, work: Record
) -> tuple[int, int]:
    """Return the new tiles that spell a word on a span, and their points. With no tiles, it does not fit."""
    tiles = laid = 0
    for at in range(start, end):
        letter = letter_at(anagrams, word, at - start)
        if work.tile[at]:
            if work.tile[at] & SYMBOL != letter:
                return 0, 0
        else:
            own = slots & work.slots[letter]
            takers = own if own else slots & work.slots[0]
            if not takers or not work.allowed[at] >> letter & 1:
                return 0, 0
            tiles |= (letter if own else letter | AS_BLANK) << TILE_BITS * laid
            slots, laid = slots ^ takers & -takers, laid + 1
    # A blank gives its square to a tile of the same letter that would count for less elsewhere.
    for nth in range(laid):
        if tile_at(tiles, nth) & AS_BLANK:
            lightest = nth
            for other in range(nth):
                same = tile_at(tiles, other) == tile_at(tiles, nth) & SYMBOL
                if same and work.weights[other] < work.weights[lightest]:
                    lightest = other
            tiles ^= AS_BLANK << TILE_BITS * nth ^ AS_BLANK << TILE_BITS * lightest
    points = 0
    for nth in range(laid):
        points += work.weights[nth] * scoring.values[tile_at(tiles, nth)]
    return tiles, points
