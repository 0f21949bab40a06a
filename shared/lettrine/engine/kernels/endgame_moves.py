"""An endgame position's turns, and the order in which to try them.

A move changes few lines, and the same line comes back in many positions. So each line's moves are
kept, by the line's squares and the rack, and are seldom searched for.
"""

import numpy as np
from numpy.typing import NDArray

from lettrine.engine.kernels.bits import integer
from lettrine.engine.kernels.compiling import part
from lettrine.engine.kernels.layout import LINE, MOVE, PARTS, PLACES, Record, Records
from lettrine.engine.kernels.nodes import Graph
from lettrine.engine.kernels.racks import points_of, size_of, tile_at
from lettrine.engine.kernels.search import find_in_line
from lettrine.engine.kernels.survey import survey_packed_rack
from lettrine.engine.kernels.transpositions import mixed, name_of

LINES = PLACES // LINE
UNKNOWN = 0
"""The key of a line that has changed."""
_NO_ANCHOR = 1
_KEPT_LINES = 1 << 17
_KEPT_MOVES = 1 << 19
_FIRST = 1 << 20
_NOT_OUT = 10

KEPT = np.dtype(
    [
        ("lines", np.dtype([("key", "i8"), ("first", "i4"), ("count", "i4")], align=True), _KEPT_LINES),
        ("moves", MOVE, _KEPT_MOVES),
        ("used", "i8"),
        # By part of the rack. Parts that hold the same tiles have the same `identity`.
        ("identity", "i4", PARTS),
        ("points", "i4", PARTS),
        ("finish", "i4", PARTS),
    ],
    align=True,
)

Merits = NDArray[np.int32]


@part
def list_turns(
    graph: Graph, scoring: Record, work: Record, paths: Records, kept: Record, moves: Records, frame: Record
) -> bool:
    """List the frame's turns from `frame.first`. Stop and return True if going out meets its goal."""
    whole = (1 << size_of(frame.rack)) - 1
    enough, surveyed = frame.goal - 2 * points_of(frame.other, scoring), False
    work.found = frame.first
    for step in range(LINES):
        # A way out that served in the last position at this depth will often serve again.
        line = (frame.last_way_out + step) % LINES
        if frame.lines[line] == UNKNOWN:
            frame.lines[line] = _line_key(line, work)
        if frame.lines[line] == _NO_ANCHOR:
            continue
        key, first = mixed(frame.lines[line], frame.rack), work.found
        known = kept.lines[key & _KEPT_LINES - 1]
        if known.key == key:
            work.full |= first + known.count + 1 >= len(moves)
            if not work.full:
                _copy(kept.moves, integer(known.first), moves, first, integer(known.count))
                work.found += known.count
        else:
            if not surveyed:
                survey_packed_rack(frame.rack, work)
                surveyed = True
            find_in_line(graph, line, whole, scoring, work, paths, moves)
            _keep(key, moves, first, work.found - first, kept)
        for index in range(first, work.found):
            if not moves[index].kept and moves[index].score >= enough:
                frame.value = max(frame.value, frame.goal + moves[index].score - enough)
        if frame.value >= frame.goal:
            frame.last_way_out = line
            return True
    skip = moves[work.found]
    skip.tiles, skip.score, skip.start, skip.kept = 0, 0, 0, whole
    frame.count = work.found + 1 - frame.first
    return False


@part
def _line_key(line: int, work: Record) -> int:
    key, anchors = line << 56, 0
    for at in range(line * LINE + 1, (line + 1) * LINE):
        anchors |= work.anchor[at]
        empty = (work.allowed[at] << 8 | work.crossing[at] + 1 << 36) if work.allowed[at] else 0
        key = mixed(key, work.tile[at] if work.tile[at] else empty)
    return key | 2 if anchors else _NO_ANCHOR


@part
def _keep(key: int, moves: Records, first: int, count: int, kept: Record) -> None:
    if kept.used + count > _KEPT_MOVES:
        kept.used = 0
        for index in range(_KEPT_LINES):
            kept.lines[index].key = UNKNOWN
    if count <= _KEPT_MOVES:
        known = kept.lines[key & _KEPT_LINES - 1]
        known.key, known.first, known.count = key, kept.used, count
        _copy(moves, first, kept.moves, kept.used, count)
        kept.used += count


@part
def _copy(source: Records, first: int, target: Records, to: int, count: int) -> None:
    for index in range(count):
        target[np.uint64(to + index)] = source[np.uint64(first + index)]


@part
def weigh_turns(scoring: Record, kept: Record, moves: Records, merits: Merits, frame: Record) -> None:
    """A turn is promising for its points, and more so if what it keeps could all be laid next turn."""
    size, same = size_of(frame.rack), 0
    kept.finish[0] = -1
    for slot in range(size):
        tile = tile_at(frame.rack, slot)
        same = same if slot and tile == tile_at(frame.rack, slot - 1) else 1 << slot
        for rest in range(1 << slot):
            kept.identity[rest | 1 << slot] = kept.identity[rest] + same
            kept.points[rest | 1 << slot] = kept.points[rest] + scoring.values[tile]
            kept.finish[rest | 1 << slot] = -1
    whole, theirs = kept.identity[(1 << size) - 1], points_of(frame.other, scoring)
    for index in range(frame.first, frame.first + frame.count - 1):
        laid = whole - kept.identity[moves[index].kept]
        kept.finish[laid] = max(kept.finish[laid], moves[index].score)
    for index in range(frame.first, frame.first + frame.count):
        move = moves[index]
        finish = kept.finish[kept.identity[move.kept]]
        merit = move.score - 2 * kept.points[move.kept] - _NOT_OUT
        if not move.kept:
            merit = move.score + 2 * theirs
        elif finish >= 0:
            merit = move.score + finish // 2 - kept.points[move.kept]
        name = name_of(move)
        merits[index] = merit + 2 * _FIRST * (name == frame.hint)
        if frame.depth and name == frame.killer:
            merits[index] += _FIRST
