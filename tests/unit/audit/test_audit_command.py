import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from lettrine.cli.main import app
from lettrine.lexicons.store import LexiconStore
from tests.support.logs import as_file, as_objects, chained, finished, real_table

FIXTURES = Path(__file__).parents[2] / "fixtures"
OLD_LOG, OLD_WORDS = FIXTURES / "format-1.jsonl", FIXTURES / "format-1.words.txt"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    objects = as_objects(finished())
    Path("good").write_bytes(as_file(objects))
    objects[4]["score"] = 500
    Path("bad").write_bytes(as_file(objects, repair=True))
    Path("game.gcg").write_text(">ann: AEJKORT 8D JOKER +48 48\n")
    Path("other.txt").write_text("poker\n")


def audit(*arguments):
    return CliRunner().invoke(app, ["audit", "--data", "data", *map(str, arguments)], catch_exceptions=False)


def test_a_sound_log_exits_0_and_is_told_what_it_cannot_prove():
    result = audit("good")
    assert (result.exit_code, result.stdout.splitlines()[0]) == (0, "good: verified")
    assert "rewritten from start to end cannot be caught" in result.stdout


def test_a_forged_log_exits_1_with_the_event_and_both_values():
    result = audit("bad")
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "bad: FAILED at event 5 (scores)",
        f"  expected: score {finished()[4].event.score}",
        "  found:    score 500",
    ]


def test_a_reformatted_log_fails_with_that_as_a_likely_cause():
    Path("spaced").write_text("\n".join(map(json.dumps, as_objects(finished()))))
    result = audit("spaced")
    assert result.exit_code == 1
    assert "reformatting a log breaks it" in result.stdout


def test_saved_values_are_held_against_the_log():
    lines = finished()
    saved = ["--commitment", lines[0].event.commitment.upper(), "--head", lines[9].hash]
    result = audit("good", *saved, "--nonce", "0=alpha", "--nonce", "1=bravo")
    assert result.exit_code == 0
    assert "neither pick the draws nor change them" in result.stdout
    assert "Events 1 to 10 are as they were" in result.stdout
    for wrong in (["--nonce", "0="], ["--head", "0" * 64], ["--commitment", "0" * 64]):
        assert audit("good", *wrong).exit_code == 1


def test_a_seeded_game_is_never_called_fair():
    table = real_table(seeded=True).start(("a", "b"))
    table.resign()
    Path("seeded").write_bytes(as_file(as_objects(chained(table.events))))
    result = audit("seeded", "--commitment", table.game.setup.commitment, "--nonce", "0=a")
    assert "prove no fairness" in result.stdout
    assert "neither pick" not in result.stdout


def test_a_missing_list_exits_3_until_it_is_given_or_found_in_the_data_folder():
    missing = audit(OLD_LOG)
    assert missing.exit_code == 3
    assert "Not checked: words" in missing.stdout
    assert audit(OLD_LOG, "--words", OLD_WORDS).exit_code == 0
    LexiconStore(Path("data")).add("renamed", "en", OLD_WORDS.read_text().split())
    assert audit(OLD_LOG).exit_code == 0


@pytest.mark.parametrize(("log", "status"), [(OLD_LOG, 3), ("good", 0)])
def test_a_list_that_is_not_the_game_s_is_not_used_and_the_user_is_told(log, status):
    result = audit(log, "--words", "other.txt")
    assert result.exit_code == status
    assert "--words was not used" in result.stdout


def test_a_gcg_file_exits_0_without_being_called_verified():
    result = audit("game.gcg")
    assert (result.exit_code, result.stdout.splitlines()[0]) == (0, "game.gcg: consistent")
    assert "Not checked: draws" in result.stdout
    assert "FAILED at line 1 (words)" in audit("game.gcg", "--words", "other.txt").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("absent", "no such file"),
        (".", "a folder"),
        ("other.txt", "other.txt: line 1"),
        ("good --head abc", "64 hexadecimal digits"),
        ("good --nonce alpha", "a seat from 0 to 3"),
        ("good --nonce 0=a --nonce 0=b", "two nonces"),
        ("good --words absent", "cannot be read"),
        ("game.gcg --nonce 0=a", "audit the log"),
        ("file:///good", "only http and https"),
    ],
)
def test_a_wrong_call_exits_2_with_one_line(arguments, cause):
    result = audit(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert cause in line


def test_many_files_get_a_summary_and_the_gravest_status():
    result = audit("good", "absent", "bad", "good", OLD_LOG)
    assert result.exit_code == 1
    assert "5 games: 2 verified, 1 unreadable, 1 failed, 1 incomplete." in result.stdout
    assert audit(OLD_LOG, "absent").exit_code == 2
    assert audit("good", OLD_LOG, "game.gcg").exit_code == 3


def test_json_is_one_line_a_game():
    good, bad, absent = map(json.loads, audit("--json", "good", "bad", "absent").stdout.splitlines())
    assert (good["verdict"], good["head"]) == ("verified", finished()[-1].hash)
    assert (bad["status"], bad["fault"]["version"]) == (1, 5)
    assert (absent["verdict"], absent["source"]) == ("unreadable", "absent")


def test_text_from_a_file_cannot_drive_the_terminal_or_forge_a_line():
    table = real_table(game="\x1b[2J\nx: verified").start()
    table.resign()
    Path("[red]\x1b").write_bytes(as_file(as_objects(chained(table.events))))
    shown = audit("[red]\x1b").stdout
    assert shown.startswith("[red]\\x1b: verified\n  Game \\x1b[2J\\nx: verified: ")


def test_the_other_commands_do_not_pay_for_loading_the_audit():
    code = "import sys, lettrine.cli.main; sys.exit('lettrine.audit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_proof_names_the_nonces_that_it_rests_on():
    saved = ["good", "--commitment", finished()[0].event.commitment, "--nonce", "0=alpha"]
    assert "unless the server replaced the nonce of seat 1" in audit(*saved).stdout
    assert "unless" not in audit(*saved, "--nonce", "1=bravo").stdout


def test_a_full_disk_or_an_unknown_home_is_no_verdict():
    command = [Path(sys.executable).with_name("lettrine"), "audit", "good", "--data", "~nobody-at-all/data"]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (
        2,
        "lettrine: The output cannot be written: No space left on device.\n",
    )
