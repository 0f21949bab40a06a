import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

from lettrine.cli import audit_download
from lettrine.cli.main import app
from tests.support.logs import as_file, as_objects, finished


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        log = as_file(as_objects(finished()))
        match self.path:
            case "/api/v1/games/game-1/log" | "/api/v1/games/game-2/log" | "/games/kept.jsonl":
                self.answer(200, log)
            case "/api/v1/games/playing/log":
                self.answer(409, b'{"code":"game_in_progress","detail":"Wait for the end.\\u001b[2J"}')
            case "/moved":
                self.answer(302, Location="/games/kept.jsonl")
            case "/to-ftp":
                self.answer(302, Location=f"ftp://127.0.0.1:{self.server.server_port}/log")
            case "/broken":
                self.answer(200, log[:5000], **{"Content-Length": len(log)})
            case "/endless":
                self.stream(b" " * 2**20, pause=0)
            case "/dripping":
                self.stream(b" ", pause=0.01)
            case _:
                self.answer(404, b"<html>")

    def answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def stream(self, chunk, pause):
        self.answer(200)
        with suppress(OSError):
            while not self.server.closing.wait(pause):
                self.wfile.write(chunk)

    def log_message(self, *_):
        pass


@pytest.fixture
def audit(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.closing = threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        site = f"http://127.0.0.1:{server.server_port}"
        yield lambda path: CliRunner().invoke(app, ["audit", "--data", str(tmp_path), site + path])
        server.closing.set()
        server.shutdown()


@pytest.mark.parametrize(
    "path",
    [
        "/games/game-1",
        "/games/game-1/?turn=3#board",
        "/api/v1/games/game-1",
        "/api/v1/games/game-1/log",
        "/games/kept.jsonl",
        "/moved",
    ],
)
def test_any_address_of_a_game_leads_to_its_log(audit, path):
    result = audit(path)
    assert (result.exit_code, result.stdout.splitlines()[0].split()[-1]) == (0, "verified")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/games/playing", "answered 409: Wait for the end.\\x1b[2J"),
        ("/games/game-2", "the log of another game"),
        ("/nowhere", "answered 404: Not Found"),
        ("/to-ftp", "unknown url type: ftp"),
        ("/broken", "broke off"),
        ("/endless", "too large"),
        ("/a b", "cannot be fetched"),
    ],
)
def test_a_download_that_goes_wrong_exits_2_and_accuses_no_game(audit, path, cause):
    result = audit(path)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_server_that_never_finishes_is_given_up_on(audit, monkeypatch):
    monkeypatch.setattr(audit_download, "PATIENCE_SECONDS", 0.3)
    assert "did not finish answering" in audit("/dripping").stderr
