"""What an analysis takes, and the steps that it goes by."""

import os
import sys
import threading
from functools import partial

import pytest

from lettrine.engine.choice import SwapChoice
from lettrine.errors import Refused
from lettrine.messages.advice import Advice
from lettrine.messages.analyses import NewAnalysis, PositionAnalysis, TriedTurn
from lettrine.rules.board import EMPTY_BOARD, Tile, with_tiles
from lettrine.rules.presets import Rules
from lettrine.rules.tiles import TILE_SETS, full_bag
from lettrine.workers.analyses import steps_left
from lettrine.workers.asked_position import choice_in, position_in
from lettrine.workers.background import NICENESS, Background


def position(*squares, rack="ABC", **fields):
    board = with_tiles(EMPTY_BOARD, [Tile(row, col, "E") for row, col in squares])
    return position_in(NewAnalysis(**{"board": board, "rack": rack} | fields), "en")


def all_but_a_z():
    laid = full_bag(TILE_SETS["en"]).replace("?", "e").replace("Z", "")
    squares = ("." * 15 * 4 + laid).ljust(225, ".")
    return tuple(squares[start : start + 15] for start in range(0, 225, 15))


@pytest.mark.parametrize(
    ("squares", "fields", "about"),
    [
        ([], {"rack": "ZZ"}, {"cause": "too_many", "tile": "Z", "count": 2, "most": 1}),
        ([], {"rack": "??", "opponent_rack": "?"}, {"cause": "too_many", "tile": "?", "count": 3, "most": 2}),
        ([(0, 0), (0, 1)], {}, {"cause": "no_centre"}),
        ([(7, 7)], {}, {"cause": "lone_tile"}),
        ([(7, 7), (7, 8), (12, 3)], {}, {"cause": "not_connected", "row": 12, "col": 3}),
        ([], {"board": all_but_a_z(), "rack": "Z"}, {"cause": "game_over"}),
        ([], {"rack": "1"}, {"cause": "other"}),
    ],
)
def test_an_impossible_position_has_its_cause_for_a_program(squares, fields, about):
    with pytest.raises(Refused) as refusal:
        position(*squares, **fields)

    assert (refusal.value.code, refusal.value.about) == ("impossible_position", about)


@pytest.mark.parametrize(
    ("tried", "code"),
    [
        (TriedTurn("move", (Tile(7, 7, "A"), Tile(7, 8, "Z"))), "tiles_not_on_rack"),
        (TriedTurn("move", (Tile(7, 7, "A"), Tile(7, 9, "B"))), "gap"),
        (TriedTurn("move", (Tile(7, 7, "A"), Tile(7, 10**30, "B"))), "off_board"),
        (TriedTurn("move", "AB"), "invalid_request"),
        (TriedTurn("swap"), "invalid_request"),
        (TriedTurn("swap", "AA"), "tiles_not_on_rack"),
        (TriedTurn("swap", "A"), "bag_too_small"),
    ],
)
def test_a_tried_turn_is_refused_as_in_a_game(tried, code):
    with pytest.raises(Refused) as refusal:
        choice_in(position(rules=Rules(swap_min_bag=100)), tried)

    assert refusal.value.code == code


def test_a_swap_is_tried_in_any_order():
    assert choice_in(position(), TriedTurn("swap", "CA")) == SwapChoice("AC")


def test_steps_grow_to_what_was_asked_resume_where_they_stopped_and_end_at_a_proof():
    def after(seconds, exact=False):
        return PositionAnalysis("a", "done", seconds, Advice((), None, exact, "equity"))

    new = PositionAnalysis("a", "running")
    assert [steps_left(new, last) for last in (0, 1.5, 8)] == [[0], [0, 0.25, 1, 1.5], [0, 0.25, 1, 2, 4, 8]]
    assert [steps_left(each, 4) for each in (after(1), after(4), after(0, exact=True))] == [[2, 4], [], []]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives a thread its own priority")
def test_only_the_background_thread_gives_way(request):
    request.addfinalizer(partial(sys.setswitchinterval, sys.getswitchinterval()))

    def niceness(_=None):
        return os.getpriority(os.PRIO_PROCESS, threading.get_native_id())

    before = niceness()

    assert (Background(1).running(niceness)(None), niceness()) == (min(19, before + NICENESS), before)
