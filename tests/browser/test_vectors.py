"""What the browser repeats of the rules, against the vectors that Python runs too."""

import json
from pathlib import Path

import pytest

from lettrine.rules.board import PREMIUMS
from lettrine.rules.tiles import TILE_SETS


def vectors(name):
    return json.loads((Path(__file__).parents[1] / "vectors" / f"{name}.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def call(load_modules):
    return load_modules("model/preview", "model/notation", "text/letters")


def test_the_preview_agrees_with_the_server_on_every_vector(call):
    cases = vectors("scores")
    values = {language: tiles.values for language, tiles in TILE_SETS.items()}
    found = call(
        """const [cases, premiums, values] = input;
        return cases.map(({ name, board, tiles, language, seven_tile_bonus }) => {
            const bonuses = { 7: seven_tile_bonus };
            const found = js.preview(board, tiles, { premiums, values: values[language], bonuses });
            return [name, found && [found.total, found.words.map(({ word }) => word)]];
        })""",
        [cases, list(PREMIUMS), values],
    )
    assert found == [
        [case["name"], None if "refused" in case else [case["score"], case["words"]]] for case in cases
    ]


def test_squares_and_starts_have_the_servers_names(call):
    cases = vectors("notation")["squares"]
    found = call(
        """return input.map(({ language, row, col }) => ({
            language, row, col,
            square: js.squareName({ row, col }, language),
            across: js.startName({ row, col, across: true }, language),
            down: js.startName({ row, col, across: false }, language),
        }))""",
        cases,
    )
    assert found == cases


def test_a_start_is_read_as_the_server_reads_it(call):
    notation = vectors("notation")
    cases = notation["starts"] + [
        {
            "language": case["language"],
            "text": case[direction],
            "start": {"row": case["row"], "col": case["col"], "across": direction == "across"},
        }
        for case in notation["squares"]
        for direction in ("across", "down")
    ]
    body = "return input.map(each => ({ ...each, start: js.parseStart(each.text, each.language) }))"
    assert call(body, cases) == cases


def test_letters_fold_as_the_server_folds_them(call):
    cases = vectors("letters")
    assert call("return input.map(each => ({ ...each, folded: js.plain(each.written) }))", cases) == cases
