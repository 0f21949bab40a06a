"""The names of squares that the browser writes and reads too. A `start` of null names no square."""

import json
from pathlib import Path

import pytest

from lettrine.rules.notation import parse_start, start_name

VECTORS = json.loads((Path(__file__).parents[2] / "vectors" / "notation.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", VECTORS["squares"], ids=lambda case: f"{case['language']} {case['square']}")
def test_a_square_has_a_name_for_each_direction_and_alone_is_named_letter_first(case):
    row, col, language = case["row"], case["col"], case["language"]
    names = [start_name(row, col, across, language) for across in (True, False)]
    assert names == [case["across"], case["down"]]
    assert [parse_start(name, language) for name in names] == [(row, col, True), (row, col, False)]
    assert [name for name in names if name[0].isalpha()] == [case["square"]]


@pytest.mark.parametrize("case", VECTORS["starts"], ids=lambda case: f"{case['language']} {case['text']!r}")
def test_a_typed_start_is_read_or_refused(case):
    if start := case["start"]:
        assert parse_start(case["text"], case["language"]) == (start["row"], start["col"], start["across"])
    else:
        with pytest.raises(ValueError, match=r"not a square|off the board"):
            parse_start(case["text"], case["language"])
