"""The cases that the browser's score preview runs too.

`words` has blanks in lower case, and the main word first: for a single tile, the one across.
"""

import json
from pathlib import Path

import pytest

from lettrine.rules.board import PREMIUMS, Tile
from lettrine.rules.placement import words_made
from lettrine.rules.score import score_move
from lettrine.rules.tiles import TILE_SETS
from tests.unit.rules.refusals import refused

VECTORS = json.loads((Path(__file__).parents[2] / "vectors" / "scores.json").read_text(encoding="utf-8"))


def cases_with(field):
    return [pytest.param(case, id=case["name"]) for case in VECTORS if field in case]


def words_of(case):
    return words_made(tuple(case["board"]), [Tile(**tile) for tile in case["tiles"]])


@pytest.mark.parametrize("case", cases_with("score"))
def test_a_legal_move_makes_its_words_and_scores_its_points(case):
    score = score_move(words_of(case), TILE_SETS[case["language"]].values, PREMIUMS, case["seven_tile_bonus"])
    assert [word.word for word in score.words] == case["words"]
    assert score.total == case["score"]


@pytest.mark.parametrize("case", cases_with("refused"))
def test_a_bad_placement_is_refused_with_its_code(case):
    with refused(case["refused"]):
        words_of(case)
