import json

import pytest

from lettrine.cli.analyse import analyse
from lettrine.rules.board import EMPTY_BOARD
from tests.unit.engine.commands import run
from tests.unit.engine.seats import position_at, self_played


def answers(path, seconds, **line):
    return run(path, json.dumps(line) + "\n", "--seconds", seconds, "--rules", "club", command=analyse)


@pytest.mark.parametrize(("seconds", "method"), [("0", "equity"), ("0.05", "simulation")])
def test_a_position_gets_its_best_turns_and_the_scores_move_the_chances(words, seconds, method):
    chances = []
    for scores in ([0, 150], [150, 0]):
        status, (found,), _ = answers(words, seconds, board=EMPTY_BOARD, rack="AEEIMNS", scores=scores)
        first = found["best"][0]
        assert (status, found["spread"], found["exact"], found["method"]) == (0, None, False, method)
        assert (first["type"], first["word"], len(first["tiles"])) == ("move", "SEMAINE", 7)
        chances.append(first["win_chance"])
    assert 0 < chances[0] < 0.5 < chances[1] <= 1


@pytest.mark.parametrize(("seconds", "exact"), [("0", False), ("30", True)])
def test_an_endgame_gets_a_spread_which_only_time_proves(words, seconds, exact):
    position = next(position_at(table) for table in self_played("fr", "club", 0) if not table.game.bag)
    words.write_text("zzz\n")
    _, (found,), _ = answers(
        words, seconds, board=position.board, rack=position.rack, opponent_rack=position.unseen
    )
    own, other = (sum(map(position.tiles.values.get, rack)) for rack in (position.rack, position.unseen))
    assert (found["spread"], found["exact"]) == (other - own, exact)
    assert [(turn["type"], turn["tiles"]) for turn in found["best"]] == [("skip", [])]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"opponent_rack": "ZZ"}, "hold 2 of Z"),
        ({"scores": [1]}, "$.scores"),
        ({"scores": [0, 10**30]}, "$.scores"),
    ],
)
def test_an_impossible_line_stops_the_command_with_its_cause(words, more, cause):
    status, found, error = answers(words, "0", board=EMPTY_BOARD, rack="A", **more)
    assert (status, found) == (2, [])
    assert "line 1: " in error
    assert cause in error
