"""The endgame search. It answers one question: can the seat to move gain `goal` points or more on the other?

The answer is a value: at least the goal, and then a lower bound, or less, and then an upper bound.
Past `depth` turns, each seat tries only its most promising turn. An answer that rests on no such
guess is proved. Two skips in a row end the game.

The search keeps its own stack of frames, so that it can stop for Python to read the clock, and go on.
"""

import numpy as np

from lettrine.engine.kernels.bits import integer
from lettrine.engine.kernels.compiling import kernel, part
from lettrine.engine.kernels.endgame_moves import LINES, UNKNOWN, Merits, list_turns, weigh_turns
from lettrine.engine.kernels.layout import MOVE, TILE, TILE_BITS, WORK, Record, Records
from lettrine.engine.kernels.nodes import Graph
from lettrine.engine.kernels.racks import only, points_of
from lettrine.engine.kernels.survey import copy_board, lay_move, twin_of
from lettrine.engine.kernels.transpositions import UNBOUNDED, mixed, name_of, recall, remember
from lettrine.rules.tiles import RACK_SIZE

MOST_TURNS = 4 * RACK_SIZE + 2
"""Each tile alone, with a skip between."""
ANSWERED = -1
OUT_OF_ROOM = -2
_SORTED = 24
"""After this many turns have failed, the order of the rest matters little."""

FRAME = np.dtype(
    [
        ("board", WORK),
        ("lines", "i8", LINES),  # Each line's key.
        ("board_key", "i8"),
        ("key", "i8"),
        ("rack", "i8"),
        ("other", "i8"),
        ("skipped", "?"),  # By the other seat, just now.
        ("depth", "i8"),
        ("horizon", "i8"),  # The first frame's depth.
        ("goal", "i8"),
        # Its turns stand in `moves`. The one being tried is `turn`.
        ("first", "i8"),
        ("count", "i8"),
        ("tried", "i8"),
        ("turn", MOVE),
        ("value", "i8"),
        ("proved", "?"),
        ("visited", "i8"),  # The positions below this one.
        # The names of turns: the best so far, the table's, and the last to meet a goal at this depth.
        ("best", "i8"),
        ("hint", "i8"),
        ("killer", "i8"),
        ("last_way_out", "i8"),
    ],
    align=True,
)


@kernel
def search(
    graph: Graph,
    letters: int,
    scoring: Record,
    frames: Records,
    table: Records,
    kept: Record,
    paths: Records,
    moves: Records,
    merits: Merits,
    level: int,
    allowed: int,
) -> tuple[int, int]:
    """Go on from `frames[level]`. Return ANSWERED, OUT_OF_ROOM or the level reached, and the visits made."""
    visits = 0
    while visits < allowed:
        frame = frames[level]
        if frame.value >= frame.goal or frame.tried == (frame.count if frame.depth else 1):
            frame.proved &= frame.value >= frame.goal or frame.tried == frame.count
            if not level:
                return ANSWERED, visits
            remember(table, frame, frame.visited)
            level -= 1
            frames[level].visited += frame.visited
            _hear(frames[level], frames[level].turn.score - frame.value, frame.proved)
            continue
        turn = _next_turn(moves, merits, frame)
        ends = (turn.kept == 0) | frame.skipped & (turn.tiles == 0)
        if ends:
            own, theirs = points_of(frame.rack, scoring), points_of(frame.other, scoring)
            _hear(frame, theirs - own if turn.kept else turn.score + 2 * theirs, ends)
        else:
            reply, visits = frames[level + 1], visits + 1
            frame.visited += 1
            _pose(frame, reply)
            if not recall(table, reply):
                _lay(graph, letters, scoring, frame, reply)
                gone_out = list_turns(graph, scoring, reply.board, paths, kept, moves, reply)
                if reply.board.full:
                    return OUT_OF_ROOM, visits
                if not gone_out:
                    weigh_turns(scoring, kept, moves, merits, reply)
                    level += 1
                    continue
            _hear(frame, turn.score - reply.value, reply.proved)
    return level, visits


@part
def _next_turn(moves: Records, merits: Merits, frame: Record) -> Record:
    best = first = frame.first + frame.tried
    if frame.tried < _SORTED:
        for index in range(first + 1, frame.first + frame.count):
            best = index if merits[index] > merits[best] else best
    turn, chosen = frame.turn, moves[best]
    turn.tiles, turn.score, turn.start = chosen.tiles, chosen.score, chosen.start
    turn.kept, turn.crossings = chosen.kept, chosen.crossings
    moves[best], merits[best] = moves[first], merits[first]
    frame.tried += 1
    return turn


@part
def _hear(frame: Record, value: int, proved: bool) -> None:
    """One proved turn that meets the goal is a proof. To fall short, every turn must be proved to."""
    frame.value = max(frame.value, value)
    frame.proved = proved and (frame.proved or value >= frame.goal)
    if value >= frame.goal:
        frame.best = frame.killer = name_of(frame.turn)


@part
def _pose(frame: Record, reply: Record) -> None:
    """Set the question that follows the frame's turn."""
    turn = frame.turn
    reply.rack, reply.other, reply.skipped = frame.other, only(frame.rack, integer(turn.kept)), not turn.tiles
    reply.goal, reply.depth, reply.horizon = (
        turn.score - frame.goal + 1,
        max(0, frame.depth - 1),
        frame.horizon,
    )
    reply.first, reply.tried, reply.visited = frame.first + frame.count, 0, 1
    reply.value, reply.proved, reply.board_key = -UNBOUNDED, True, frame.board_key
    tiles, at = turn.tiles, integer(turn.start)
    while tiles:
        if not frame.board.tile[at]:
            reply.board_key ^= mixed(min(at, twin_of(at)) << TILE_BITS, tiles & TILE)
            tiles >>= TILE_BITS
        at += 1
    reply.key = mixed(mixed(reply.board_key, reply.rack), reply.other << 1 | reply.skipped)


@part
def _lay(graph: Graph, letters: int, scoring: Record, frame: Record, reply: Record) -> None:
    copy_board(frame.board, reply.board)
    changed = lay_move(graph, frame.turn, letters, scoring, reply.board) if frame.turn.tiles else 0
    for line in range(LINES):
        reply.lines[line] = UNKNOWN if changed >> line & 1 else frame.lines[line]
