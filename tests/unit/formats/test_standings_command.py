import json

import pytest
from typer.testing import CliRunner

from lettrine.cli.main import app

TSH = "Ann 0 2 2; 400 300\n李\x1b[2J 0 1 1; 350 300\n"
TOU = "*M17.02.2020 Open\n*A\nAnn 2001 1\n*B\nBob 2050 1\n*** END OF FILE ***\n"


@pytest.fixture
def standings(tmp_path, monkeypatch):
    def run(text, *arguments):
        monkeypatch.chdir(tmp_path)
        if text is not None:
            (tmp_path / "results").write_text(text, encoding="utf-8")
        return CliRunner().invoke(app, ["standings", "results", *arguments])

    return run


def test_the_table_lines_up_and_carries_no_control_character(standings):
    assert standings(TSH).stdout.splitlines() == [
        "Rank  Name        Wins  Spread",
        "   1  Ann          1.5     +50",
        "   2  李\\x1b[2J    0.5     -50",
    ]


def test_json_lists_the_players_of_one_division(standings):
    output = standings(TSH, "--json").stdout

    assert output.isascii()
    assert json.loads(output) == {
        "players": [
            {"rank": 1, "name": "Ann", "wins": 1.5, "spread": 50},
            {"rank": 2, "name": "李\x1b[2J", "wins": 0.5, "spread": -50},
        ]
    }


def test_each_division_has_its_own_standings(standings):
    divisions = json.loads(standings(TOU, "--json").stdout)["divisions"]

    assert [(each["name"], each["players"][0]["name"]) for each in divisions] == [("A", "Ann"), ("B", "Bob")]
    assert standings(TOU).stdout.startswith("Open, 2020-02-17\n\nDivision A\nRank")


def test_a_warning_goes_to_standard_error(standings):
    result = standings(TOU, "--json")

    assert result.exit_code == 0
    assert result.stderr == "lettrine: results: line 3: 2001 against oneself is taken for a win by 50\n"


@pytest.mark.parametrize(("text", "cause"), [(None, "there is no such file"), ("Ann 0 2; 9", "line 1: ")])
def test_an_unreadable_file_exits_with_2(standings, text, cause):
    result = standings(text)

    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(f"lettrine: results: {cause}")
