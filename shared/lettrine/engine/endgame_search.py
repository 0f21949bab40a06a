"""The endgame search of `kernels/endgame.py`, as Python sees it: its memory, and one question at a time."""

from typing import Any, NamedTuple, cast

import numpy as np

from lettrine.engine.budget import Budget, Spent
from lettrine.engine.generator import Found
from lettrine.engine.judge import Judge
from lettrine.engine.kernels.endgame import ANSWERED, FRAME, MOST_TURNS, OUT_OF_ROOM, search
from lettrine.engine.kernels.endgame_moves import KEPT
from lettrine.engine.kernels.layout import MOVE, PATH, Records
from lettrine.engine.kernels.nodes import LETTERS, SYMBOL
from lettrine.engine.kernels.racks import packed
from lettrine.engine.kernels.rollout import set_board
from lettrine.engine.kernels.transpositions import ENTRY, MOST_ENTRIES, UNBOUNDED
from lettrine.rules.tiles import BLANK, RACK_SIZE

VISITS_A_SEARCH = 16
"""For a `Budget`, this many positions cost about as much as one search for a best move."""
_VISITS_AT_ONCE = 4096
_packed = cast(Any, packed).py_func
_ROOM = 1 << 19
"""For moves and paths. Like the tables, it takes memory only as far as it is used."""


class Answer(NamedTuple):
    value: int
    proved: bool
    turn: Found
    """The turn that met the goal, if one did."""


class EndgameSearch:
    """Remembers what it finds, so that each question makes the next ones cheaper."""

    def __init__(self, judge: Judge) -> None:
        generator, other = judge.generator, judge.position.unseen.encode()
        if len(other) > RACK_SIZE:
            raise ValueError(f"An endgame has up to {RACK_SIZE} unseen tiles, not {len(other)}.")
        tiles = set(judge.rack + other)
        letters = LETTERS if ord(BLANK) in tiles else sum(1 << (tile & SYMBOL) for tile in tiles)
        self._frames = frames = np.zeros(MOST_TURNS + 1, FRAME)
        self._root = frames[0]
        self._root["rack"], self._root["other"] = map(_packed, (judge.rack, other))
        set_board(generator.graph, judge.board, generator.scoring, self._root["board"])
        self._root["board"]["allowed"] &= letters
        self._moves, self._merits = np.empty(_ROOM, MOVE), np.empty(_ROOM, np.int32)
        table = np.zeros(min(MOST_ENTRIES, 1 << 10 + len(judge.rack) + len(other)), ENTRY)
        memory = table, np.zeros(1, KEPT)[0], np.empty(_ROOM, PATH), self._moves, self._merits
        self._arguments = generator.graph, letters, generator.scoring, frames, *memory
        self._out_of_room = False

    def ask(self, turns: Records, goal: int, depth: int, budget: Budget) -> Answer:
        """Try `turns` in their order, until one gains `goal` points or more. Raises `Spent`."""
        root, level = self._root, 0
        self._moves[: len(turns)], self._merits[: len(turns)] = turns, 0
        root["count"], root["goal"], root["depth"], root["tried"] = len(turns), goal, depth, 0
        root["horizon"], root["value"], root["proved"] = depth, -UNBOUNDED, True
        while level != ANSWERED:
            # A list of moves that was cut short may have been kept, so nothing more can be proved.
            self._out_of_room |= level == OUT_OF_ROOM
            if self._out_of_room:
                raise Spent
            budget.spend()
            allowed = min(_VISITS_AT_ONCE, VISITS_A_SEARCH * (budget.searches + 1))
            level, visits = search(*self._arguments, level, allowed)
            budget.searches -= visits // VISITS_A_SEARCH
        return Answer(int(root["value"]), bool(root["proved"]), Found._make(root["turn"].item()))
