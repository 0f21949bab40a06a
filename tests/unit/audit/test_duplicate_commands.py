"""`lettrine audit` and `lettrine replay`, on a room's log and on a sheet."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from typer.testing import CliRunner

from lettrine.cli import audit_tops
from lettrine.cli.main import app
from tests.support import shared_data
from tests.support.logs import as_file, as_objects
from tests.support.rooms import PlayedRoom, club_evening, sheet_of, short_words, whole_game

SHEET = "Mardi\n1.\tABAOROZ\n2.\tOO+RINSU\tBAZAR\tH4\t38\n3.\t\tROUIRONS\t8H\t77\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(audit_tops.platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    Path("room").write_bytes(club_evening().download())
    Path("words").write_text("\n".join(short_words().list))
    Path("sheet").write_text(SHEET)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def audit(*arguments):
    return run("audit", "--data", "data", *arguments)


def replayed(*arguments):
    return json.loads(run("replay", "--json", *arguments).stdout)


def test_a_room_verifies_with_the_engine_and_its_word_list_and_exits_3_without():
    result = audit("room", "--words", "words")
    assert (result.exit_code, result.stdout.splitlines()[0]) == (0, "room: verified")
    assert "every top was the best move" in result.stdout
    result = audit("room")
    assert result.exit_code == 3
    assert "Not checked: tops" in result.stdout
    assert "every top was" not in result.stdout


def test_a_false_top_exits_1_and_names_both_moves():
    objects = as_objects(club_evening().lines)
    del objects[3]["best"][0]
    Path("room").write_bytes(as_file(objects, repair=True))
    result = audit("room", "--words", "words")
    assert (result.exit_code, result.stdout.splitlines()[0]) == (1, "room: FAILED at event 4 (tops)")
    assert re.search(r"expected: as the top, \w+ at H\d for \d+\n  found: +\w+ at H\d for \d+", result.stdout)


def test_a_room_s_nonce_needs_no_seat():
    saved = ["room", "--words", "words", "--commitment", club_evening().room.setup.commitment, "--nonce"]
    assert "follows from your commitment and your nonce" in audit(*saved, "n9").stdout
    assert audit(*saved, "other").exit_code == 1


def test_a_room_that_plays_a_sheet_exits_0_and_is_never_called_verified():
    Path("room").write_bytes(PlayedRoom(sheet=sheet_of(whole_game(), 2)).start().play().download())
    result = audit("room", "--words", "words")
    assert (result.exit_code, result.stdout.splitlines()[0]) == (0, "room: consistent")
    assert "proves nothing about its draws" in result.stdout
    assert "Every draw follows" not in result.stdout


def test_a_room_is_audited_by_its_address(monkeypatch):
    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if re.fullmatch(r"/api/v1/duplicates/room-\d/log", self.path) else 404)
            self.end_headers()
            self.wfile.write(club_evening().download())

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        site = f"http://127.0.0.1:{server.server_port}"
        paths = ["/duplicates/room-1", "/duplicates/room-1/replay", "/api/v1/duplicates/room-1/log"]
        result = audit(
            "--json", "--words", "words", *[site + path for path in [*paths, "/duplicates/room-2"]]
        )
        server.shutdown()
    *sound, other = map(json.loads, result.stdout.splitlines())
    assert [(each["kind"], each["verdict"]) for each in sound] == [("room_log", "verified")] * 3
    assert "another game" in other["error"]


def test_a_room_replays_to_any_round():
    room = club_evening().room
    shown = replayed("room")
    assert (tuple(shown["board"]), shown["top_total"]) == (room.position.board, room.top_total)
    assert {each["id"]: each["total"] for each in shown["players"]} == room.totals
    first = replayed("room", "--turn", 1)
    assert (first["top_total"], first["players"][0]["name"]) == (room.rounds[0].top_total, "P0")
    assert replayed("room", "--turn", 0)["rounds"] == []
    assert f"The tops add up to {room.top_total}. The organiser ends" in run("replay", "room").stdout
    assert run("replay", "room", "--turn", 5).exit_code == 2


def test_a_sheet_replays_and_agrees_with_itself():
    shown = replayed("sheet")
    assert (shown["board"][7], shown["top_total"]) == ("...BAZAR.......", 115)
    assert "8H  ROUIRONS" in run("replay", "sheet").stdout
    result = audit("sheet", "--words", "words")
    assert (result.exit_code, result.stdout.splitlines()[0]) == (0, "sheet: consistent")
    assert "lacks BAZAR, ROUIRONS" in result.stdout


@pytest.mark.parametrize(
    ("right", "wrong", "status", "cause"),
    [
        ("77", "78", 1, "scores 77, not 78"),
        ("8H", "9H", 1, "line 4"),
        ("BAZAR", "BAZIR", 1, "line 3"),
        ("\t8H", "", 2, "line 4: this row has no square"),
    ],
)
def test_a_wrong_sheet_exits_1_and_an_unreadable_one_2(right, wrong, status, cause):
    Path("sheet").write_text(SHEET.replace(right, wrong))
    result = audit("sheet")
    assert (result.exit_code, cause in result.output) == (status, True)
    assert run("replay", "sheet").exit_code == 2


def test_a_sheet_is_read_by_the_terms_that_fit_unless_flags_give_them():
    # Without the joker, there would be no third blank.
    Path("sheet").write_text("1 BAZR?OOU BAZ(A)R H4 36\n2 OOU?EEIT ROU(L)E 8H 5\n3 OEIT?SSN ES L8 2\n")
    shown = replayed("sheet")
    assert (shown["variant"], shown["joker"], shown["top_total"]) == ("7sur8", True, 43)
    assert shown["board"][7] == "...BAZAR......."
    assert replayed("sheet", "--variant", "7et8")["variant"] == "7et8"
    assert [audit("sheet", *flags).exit_code for flags in (["--no-joker"], ["--variant", "standard"])] == [
        1,
        1,
    ]


def test_a_sheet_takes_french_tiles_unless_told_and_no_saved_value():
    Path("english").write_text("1\tWAXYZEE\tWAX\tH7\t26\n")
    assert [audit("english", *flags).exit_code for flags in ([], ["--language", "en"])] == [1, 0]
    assert audit("sheet", "--head", "0" * 64).exit_code == 2


def test_real_clubs_sheets_need_no_flag():
    sheets = sorted(shared_data.path("duplicate").glob("[0-9]*"))
    assert audit(*sheets).stdout.count(": consistent") == len(sheets) == 10
    for sheet in sheets:
        rows = [row.split("\t") for row in sheet.read_text("utf-8-sig").splitlines()]
        total = sum(int(row[4]) for row in rows if row[4:] and row[4].strip().isdigit())
        assert replayed(sheet)["top_total"] == total
