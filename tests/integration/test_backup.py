"""Backups, and dead letters."""

import stat
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from lettrine.streams import keys
from tests.support.accounts import account, lettrine, signed, won
from tests.support.api import Caller, play, started, turn
from tests.support.release.files import FIXTURES
from tests.support.room_api import SHEET, Room, across
from tests.support.server import Server
from tests.support.shifted_clock import variables_for_date
from tests.support.tournament_api import Tournament, decide_by_resignation
from tests.support.waiting import wait_for


def succeed(*arguments, **variables):
    done = lettrine(*arguments, **variables)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refused(*arguments):
    done = lettrine(*arguments)
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    return line


def test_a_backup_taken_under_load_restores_elsewhere_and_its_games_go_on(start_server, postgres, tmp_path):
    """From SQLite to PostgreSQL, with a rating, added lists, a clock, rooms, a club, a puzzle and a card."""
    server, file, tables, enough = start_server(), tmp_path / "backup.zip", [], Event()
    (tmp_path / "words").write_text("at\n")
    succeed("lexicon", "add", "tiny", tmp_path / "words", "--language", "en", "--data", server.data)
    ada = account(server)
    rated = won(server, ada, account(server))
    past_room, room = (Room(ada, sheet=SHEET).join(ada) for _ in range(2))
    for each in (past_room, room):
        each.start()
        each.answer(ada, 1, across(7, 7, "TOE")).raise_for_status()
    past_room.close(1)
    past_room.close(2)
    club, entrants = ada.post("/clubs", {"name": "Club"}).json(), [ada, account(server)]
    event = Tournament(ada, club=club["id"]).join(*entrants)
    event.do("/start")
    (pairing,) = event.round(1)["pairings"]
    puzzle = ada.get("/puzzles/daily").json()["id"]
    tried = ada.post(f"/puzzles/{puzzle}/attempts", {"id": "1"}).json()
    entered = ada.request("PUT", "/me/entered-games/g", json={"players": ["Ann", "Bob"]}).json()
    own = ada.request("PUT", f"/clubs/{club['id']}/lexicons/own?language=en", content=b"qq").json()["lexicon"]
    ada.insist(
        "POST", "/lexicons/en/drill/answers", {"id": "1", "letters": "AT", "words": [], "milliseconds": 0}
    )
    server.wait_until_settled()
    timed, timed_players = started(server, lexicon="tiny", clock={"base_seconds": 600})
    lasting = [started(server, lexicon=lexicon) for lexicon in ("en", "fr")]
    turns_before = [play(*table, turns=3)["turn"] for table in lasting]

    def short_games():
        while not enough.is_set() and len(tables) < 200:
            game, players = started(server)
            tables.append((game, players))
            players[0].take(game, turn("swap", 0, tiles=players[0].view(game)["rack"]))
            players[0].take(game, turn("resign", 0))

    with ThreadPoolExecutor(2) as threads:
        load = [threads.submit(short_games) for _ in range(2)]
        wait_for(lambda: len(tables) > 4, "some load")
        before = list(tables)
        try:
            succeed("backup", file, "--data", server.data)
        finally:
            enough.set()
    assert [each.result() for each in load] == [None] * 2
    rating, clock = ada.get(f"/games/{rated}/ratings").json(), ada.view(timed)["clock"]["remaining_ms"]
    server.stop()

    restored = Server(tmp_path, LETTRINE_DATABASE_URL=(url := postgres.new_database()))
    succeed("restore", file, "--data", restored.data, LETTRINE_DATABASE_URL=url)
    with restored:
        assert min(Caller(restored.url).view(timed)["clock"]["remaining_ms"]) > min(clock) - 2000
        assert (
            signed(Caller(restored.url), "/sessions", ada.name).get(f"/games/{rated}/ratings").json()
            == rating
        )
        assert Caller(restored.url).get("/lexicons/tiny/words/at").json()["valid"]
        assert [Caller(restored.url).view(game)["turn"] for game, _ in lasting] == turns_before
        for game, players in [*lasting, *before]:
            assert (
                play(game, [Caller(restored.url).sharing(each) for each in players])["status"] == "finished"
            )
        ada.url = restored.url
        assert [each["id"] for each in ada.get("/me/duplicates").json()["rooms"]] == [room.id]
        room.close(1)
        assert room.read("/rounds/1")["mine"] == past_room.read("/rounds/1")["mine"]
        assert ada.get(f"/clubs/{club['id']}").json() == club
        assert ada.get(f"/puzzles/{puzzle}").json()["outcome"] == tried
        assert ada.get("/me/entered-games/g").json() == entered
        assert ada.get(f"/lexicons/{own['name']}/words/qq").json()["valid"]
        assert [deck["cards"] for deck in ada.get("/me/training").json()["decks"]] == [1]
        decide_by_resignation(pairing, [Caller(restored.url).sharing(each) for each in entrants])
        assert [each["id"] for each in event.finished()] == pairing["players"]
        Caller(restored.url).sharing(timed_players[0]).take(timed, turn("resign", 0))
        restored.wait_until_settled()
        for game in (rated, timed, *[game for game, _ in lasting + before]):
            assert Caller(restored.url).get(f"/games/{game}/audit").json()["report"]["verdict"] == "verified"
        assert "already has" in refused("restore", file, "--data", restored.data)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    again = tmp_path / "again.zip"
    saved = succeed("backup", again, "--data", restored.data, LETTRINE_DATABASE_URL=url)
    assert succeed("restore", again, "--data", tmp_path / "third").split()[1:-1] == saved.split()[1:-3]


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "cannot be read"), (b"PK", "not a whole"), (2, "newer")]
)
def test_a_file_that_cannot_be_restored_is_refused_and_nothing_is_made(tmp_path, content, cause):
    file = tmp_path / "backup.zip"
    if isinstance(content, bytes):
        file.write_bytes(content)
    elif content:
        with zipfile.ZipFile(file, "w") as bundle:
            bundle.writestr("lettrine.json", '{"format": 2}')

    assert cause in refused("restore", file, "--data", tmp_path / "data")
    assert not (tmp_path / "data").exists()


def test_a_server_whose_operator_has_only_run_a_command_is_still_empty(tmp_path):
    file = FIXTURES / "release-fa683d7" / "backup.zip"
    (tmp_path / "records.sqlite").touch()
    succeed("ratings", "rebuild", "--data", tmp_path)

    assert "Restored" in succeed("restore", file, "--data", tmp_path)


def test_a_backup_needs_a_server_and_a_new_file(server, tmp_path):
    (tmp_path / "kept").write_text("precious")

    assert "holds no server" in refused("backup", tmp_path / "new", "--data", tmp_path / "nowhere")
    assert "exists" in refused("backup", tmp_path / "kept", "--data", server.data)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_dead_letter_is_listed_and_succeeds_when_retried_later(server):
    game, (first, _) = started(server)
    store, queue = server.redis(), keys.work("audit", keys.partition_of(game))
    store.xadd(queue, {"m": game})
    wait_for(lambda: store.xlen(keys.DEAD_WORK), "the audit of a game in play to fail")

    (listed,) = [
        line for line in succeed("dead-letters", "list", "--data", server.data).splitlines() if queue in line
    ]
    with server.paused("workers"):
        first.take(game, turn("resign", 0))
        succeed("dead-letters", "retry", listed.split()[0], "--data", server.data)
        assert store.xlen(queue) == 2

    assert "Refused" in listed
    server.wait_until_settled()
    assert not store.xlen(keys.DEAD_WORK)
    assert "no dead letter" in refused("dead-letters", "drop", "1-1", "--data", server.data)


def test_a_clock_is_not_charged_for_the_time_between_a_stop_and_its_backup(start_server, tmp_path):
    stopped = start_server(**variables_for_date(time.time() - 300, tmp_path))
    game, _ = started(stopped, clock={"base_seconds": 600})
    stopped.stop()

    succeed("backup", tmp_path / "backup.zip", "--data", stopped.data)
    succeed("restore", tmp_path / "backup.zip", "--data", tmp_path / "data")

    with Server(tmp_path) as restored:
        assert min(Caller(restored.url).view(game)["clock"]["remaining_ms"]) > 596_000
