import json
import subprocess
import sys
from pathlib import Path

import pytest

from lettrine.rules.board import EMPTY_BOARD
from tests.support import shared_data
from tests.support.table import diagram
from tests.unit.engine.commands import run

COMMAND = [str(Path(sys.executable).with_name("lettrine")), "moves"]


def line(board=EMPTY_BOARD, rack="AEEIMNS"):
    return json.dumps({"board": board, "rack": rack}) + "\n"


@pytest.mark.usefixtures("words")
def test_every_reference_position_has_its_count_and_its_scores():
    options = ["--words", shared_data.path("enable.txt"), "--language", "en", "--rules", "club"]
    output = subprocess.check_output(
        [*COMMAND, *options], input=shared_data.path("positions.jsonl").read_bytes()
    )
    fields = ("plays", "score_sum", "top_score")
    found = [[json.loads(each)[field] for field in fields] for each in output.splitlines()]
    assert found == [[each[field] for field in fields] for each in shared_data.positions()]


def test_each_line_is_answered_before_the_next_and_a_reader_may_leave(words):
    command = [*COMMAND, "--words", words, "--language", "fr"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, bufsize=1, **pipes) as process:
        for rack, plays in [("EET", 6), ("", 0)]:
            process.stdin.write(line(rack=rack))
            assert json.loads(process.stdout.readline())["plays"] == plays
        process.stdout.close()
        process.stdin.write(line())
        assert (process.stderr.read(), process.wait()) == ("", 0)


@pytest.mark.parametrize(("options", "top"), [((), 20), (("--rules", "club"), 70)])
def test_the_best_are_named_in_the_languages_notation(words, options, top):
    status, (answer,), _ = run(words, "\ufeff" + line() + "\n", "--best", "14", *options)
    assert (status, answer["plays"], len(answer["best"])) == (0, 14, 14)
    assert answer["best"][0]["score"] == answer["top_score"]
    move = next(move for move in answer["best"] if move["square"] == "H2")
    assert (move["word"], move["score"], move["tiles"][0]) == (
        "SEMAINE",
        top,
        {"row": 7, "col": 1, "letter": "S"},
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("nonsense\n", "malformed"),
        ('{"rack": "A"}\n', "missing required field `board`"),
        (line(rack=7), "Expected `str`"),
        ("x" * (1 << 21), "too long"),
        (line(EMPTY_BOARD[1:]), "15 rows, not 14"),
        (line(("..", *EMPTY_BOARD[1:])), "row 0 must have 15 squares"),
        (line(diagram("AÉ", "H8")), "row 7 holds 'É'"),
        (line(rack="A1B"), "the rack holds '1'"),
        (line(rack="AAAAEEEE"), "8 tiles"),
        (line(diagram("aS", "H8"), "??"), "3 of the blank"),
        (line(diagram("ZA", "H8"), "Z"), "2 of Z, and the set has 1"),
        (line(diagram("AS")), "none on the centre"),
        (line(diagram("A", "H8")), "one tile"),
        (line(diagram("AS.. ..ET", "H8")), "row 8, column 9 is not connected"),
    ],
    ids=lambda value: value[-30:],
)
def test_an_impossible_line_gets_its_number_and_the_cause(words, text, cause):
    status, answers, errors = run(words, line() + "\n" + text)
    assert (status, len(answers), errors.count("\n")) == (2, 1, 1)
    assert errors.startswith("lettrine: line 3: ")
    assert cause in errors


def test_a_missing_list_is_one_line(tmp_path):
    status, _, errors = run(tmp_path / "absent.txt", line())
    assert (status, errors.count("\n")) == (2, 1)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_positions_read_alike_however_they_were_saved(words, encoding, end):
    text = line().replace("{", '{"note": "été", ') + line(rack="EET")
    status, answers, _ = run(words, text.replace("\n", end).encode(encoding))
    assert (status, [answer["plays"] for answer in answers]) == (0, [14, 6])
