"""Turning finished words into scored moves."""

import numpy as np

from lettrine.engine.kernels.bits import integer
from lettrine.engine.kernels.compiling import part
from lettrine.engine.kernels.layout import (
    AS_BLANK,
    DOWN,
    NO_CROSSING,
    SLOTS,
    TILE,
    TILE_BITS,
    Record,
    Records,
)
from lettrine.engine.kernels.nodes import SYMBOL, WORD
from lettrine.rules.tiles import RACK_SIZE


@part
def record_words(
    start: int, end: int, scoring: Record, work: Record, paths: Records, low: int, high: int, moves: Records
) -> None:
    """Add a move for each path that is a word from `start` up to `end`."""
    while low < high and not paths[low].node & WORD:
        low += 1
    if low == high:
        return
    base, laid, crossings = weigh_squares(start, end, scoring, work)
    if laid == 1 and crossings and start >= DOWN:
        return  # One tile that makes two words was found across.
    found = work.found
    for index in range(low, high):
        path = paths[np.uint64(index)]
        if not path.node & WORD:
            continue
        if found + (1 << SLOTS) > len(moves):
            work.full = True
            return
        score, has_choice = base, path.kept & work.slots[0]
        for nth in range(laid):
            tile = path.tiles >> TILE_BITS * nth & TILE
            score += work.weights[np.uint64(nth)] * scoring.values[np.uint64(tile)]
            has_choice |= work.slots[np.uint64(tile & SYMBOL)] * (tile >= AS_BLANK)
        move = moves[np.uint64(found)]
        move.tiles, move.score, move.kept = path.tiles, score, path.kept
        move.start, move.crossings = start, crossings
        found = _spread_blanks(laid, scoring, work, moves, found) if has_choice else found + 1
    work.found = found


@part
def weigh_squares(start: int, end: int, scoring: Record, work: Record) -> tuple[int, int, int]:
    """Set the weight of each new tile. Return the points that no new tile changes, and two counts."""
    factor, main = 1, 0
    for at in range(start, end):
        main += scoring.values[work.tile[at]]
        factor *= 1 if work.tile[at] else scoring.word_factor[at]
    base, laid, crossings = main * factor, 0, 0
    for at in range(start, end):
        if not work.tile[at]:
            cross_factor = 0 if work.crossing[at] == NO_CROSSING else scoring.word_factor[at]
            work.weights[laid] = scoring.letter_factor[at] * (factor + cross_factor)
            base += work.crossing[at] * cross_factor
            crossings += cross_factor != 0
            laid += 1
    return base + (scoring.bonus if laid == RACK_SIZE else 0), laid, crossings


@part
def _spread_blanks(laid: int, scoring: Record, work: Record, moves: Records, first: int) -> int:
    """Follow the move at `first` with every other way to spell it with blanks. Return where they end.

    Those come from two changes: a blank trades places with a tile of its letter, or a blank that
    was kept replaces a tile. The move is spelled again from the rack, a letter at a time.
    """
    model = moves[first]
    tiles, spare, forced = model.tiles, model.kept & work.slots[0], 0
    kept = integer(model.kept)
    for nth in range(laid):
        tile = tiles >> TILE_BITS * nth & TILE
        used = work.slots[0 if tile & AS_BLANK else tile] & ~kept
        kept |= used & -used
        if tile & AS_BLANK:
            forced |= 1 << (tile & SYMBOL)
            model.tiles ^= AS_BLANK << TILE_BITS * nth
            model.score += work.weights[nth] * scoring.values[tile & SYMBOL]
    model.kept = kept
    end = first + 1
    for nth in range(laid):
        letter = tiles >> TILE_BITS * nth & SYMBOL
        blanks = work.slots[0] if spare or forced >> letter & 1 else 0
        for index in range(end - 1, first - 1, -1):
            move = moves[np.uint64(index)]
            own, blank = move.kept & work.slots[letter], move.kept & blanks
            if blank:
                other = moves[np.uint64(end)]
                other.tiles = move.tiles | AS_BLANK << TILE_BITS * nth
                other.score = move.score - work.weights[nth] * scoring.values[letter]
                other.kept = move.kept ^ (blank & -blank)
                other.start, other.crossings = move.start, move.crossings
                end += 1
            if own:
                move.kept ^= own & -own
            else:
                end -= 1
                last = moves[np.uint64(end)]
                move.tiles, move.score, move.kept = last.tiles, last.score, last.kept
    return end
