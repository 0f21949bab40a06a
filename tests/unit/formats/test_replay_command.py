import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from lettrine.rules.board import EMPTY_BOARD
from tests.unit.formats.sheets import log_of, played

COMMAND = [str(Path(sys.executable).with_name("lettrine")), "replay"]
GAME = "#player1 a Ann\n#player2 b Bob\n>a: ?CT 8D CaT +8 8\n>b: BO F8 .O +2 2\n>b: (Q) +20 22\n"


@pytest.fixture
def replay(tmp_path):
    def run(content, *arguments, **settings):
        if content is not None:
            (tmp_path / "game").write_bytes(content if isinstance(content, bytes) else content.encode())
        environment = {"PATH": os.environ["PATH"], "PYTHONIOENCODING": "utf-8", **settings}
        return subprocess.run(
            [*COMMAND, "game", *arguments],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            encoding="utf-8",
        )

    return run


def test_json_gives_the_board_and_the_players_of_a_log_as_a_view_does(replay):
    table = played("out")
    log = log_of(table.events, ["Zoé", "Bob"])

    end, start = (
        json.loads(replay(log, "--json").stdout),
        json.loads(replay(log, "--json", "--turn=0").stdout),
    )

    assert (end["board"], end["turn"]) == (list(table.game.board), table.game.turn)
    assert [(p["name"], p["score"]) for p in end["players"]] == [
        ("Zoé", table.scores[0]),
        ("Bob", table.scores[1]),
    ]
    assert end["result"]["winners"] == list(table.game.result.winners)
    assert (start["board"], start["result"], start["entries"]) == (list(EMPTY_BOARD), None, [])


def test_a_piped_drawing_has_no_colour_and_marks_the_last_move(replay):
    drawn = replay(GAME, "--turn", "1").stdout

    assert "\x1b" not in drawn
    assert "    A  B  C  D  E" in drawn
    assert " 8  =  .  . [C][a][T] .  * " in drawn
    assert re.search(r"1 +Ann +\?CT +8D +CaT +\+8 +8\n", drawn)
    assert "F8" not in drawn
    assert "wins" not in drawn


def test_a_french_game_is_drawn_with_french_coordinates(replay):
    drawn = replay("#lexicon ODS8\n" + GAME).stdout

    assert "    1  2  3  4  5" in drawn
    assert " H  =  .  .  C  a  T " in drawn
    assert "H4  CaT" in drawn
    assert "Bob wins." in drawn


def test_names_and_notes_cannot_drive_a_terminal(replay):
    hostile = "[red]x[/b]:smile:\x1b]0;t\x07\x9b2J\u202e"
    game = f"#title {hostile}\n#lexicon {hostile}\n{GAME.replace('Ann', hostile)}#note {hostile}"

    coloured = replay(game, FORCE_COLOR="1", TERM="xterm-256color").stdout
    plain = re.sub(r"\x1b\[[0-9;]*m", "", coloured)

    assert plain != coloured
    assert plain.count("[red]x[/b]:smile:") == 5
    assert plain.replace("\n", "").isprintable()
    assert replay(game, "--json").stdout.strip().isprintable()


def test_a_name_that_the_terminal_cannot_show_is_replaced(replay):
    assert "Zo?" in replay(GAME.replace("Ann", "Zoé"), PYTHONIOENCODING="ascii").stdout


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (None, [], "no such file"),
        (GAME + ">a: A 8D DOG +1 9", [], "game: line 6: 8D DOG does not fit"),
        (GAME, ["--turn", "3"], "from 0 to 2"),
        (GAME, ["--turn=-1"], "from 0 to 2"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(replay, content, arguments, message):
    done = replay(content, *arguments)

    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
