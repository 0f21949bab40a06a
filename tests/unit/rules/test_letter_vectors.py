"""The folding of letters that the browser does too."""

import json
from pathlib import Path

import pytest

from lettrine.rules.letters import plain

VECTORS = json.loads((Path(__file__).parents[2] / "vectors" / "letters.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", VECTORS, ids=lambda case: case["name"])
def test_what_is_written_folds_to_what_the_tiles_see(case):
    assert plain(case["written"]) == case["folded"]
