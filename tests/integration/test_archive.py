"""Games that are over: their records, their archive and their audit."""

import json
import sqlite3
import subprocess
import zlib
from contextlib import closing

import pytest

from lettrine.streams import keys
from tests.support.api import Caller, best_turn, play, refusal, started, turn
from tests.support.server import LETTRINE, environment
from tests.support.waiting import wait_for


def everything(caller, game):
    paths = ("", "?version=5", "/events", "/log", "/gcg", "/sheet")
    return [caller.request("GET", f"/games/{game}{path}").raise_for_status().content for path in paths]


def audit_of(caller, game):
    return wait_for(lambda: caller.insist("GET", f"/games/{game}/audit").json()["report"], "the audit")


def lettrine(*arguments):
    return subprocess.run([LETTRINE, *arguments], env=environment(), capture_output=True, text=True)


def test_an_archived_game_is_served_as_it_was_in_redis(records_server):
    server = records_server
    game, (first, second) = started(server, lexicon="fr")
    move, store = best_turn(first.view(game)), server.redis()
    first.take(game, move)
    with server.paused_with_replicas("records"):
        last = play(game, [first, second])
        stored = [fields[b"line"] for _, fields in store.xrange(keys.GAMES.events(game))]
        before = everything(first, game)

    wait_for(lambda: not store.exists(keys.GAMES.events(game), keys.seed(game)), "the stream to go")
    store.delete(keys.name(first.id), keys.name(second.id))

    assert everything(first, game) == before
    assert first.get(f"/games/{game}/log").content.splitlines()[:-1] == stored
    assert first.take(game, move)["hash"] == last["hash"]
    assert refusal(first.send(game, turn("skip", last["turn"]))) == (409, "game_over")
    with second.socket(game) as socket:
        assert socket.read_to(last["version"]) == second.events(game)
    assert audit_of(first, game)["verdict"] == "verified"


def test_play_goes_on_while_the_database_is_down_and_the_archive_catches_up(start_server, postgres):
    url = postgres.new_database()
    postgres.stop()
    try:
        server = start_server(LETTRINE_DATABASE_URL=url)
        early, players = started(server)
        assert play(early, players)["status"] == "finished"
    finally:
        postgres.start()
    server.wait_until_settled()

    postgres.stop()
    try:
        late, (first, _) = started(server)
        first.take(late, turn("resign", 0))
        assert first.get(f"/games/{late}/log").status_code == 200
        assert refusal(first.get(f"/games/{early}")) == (503, "unavailable")
    finally:
        postgres.start()
    server.wait_until_settled()

    assert not server.redis().exists(keys.GAMES.events(early), keys.GAMES.events(late))
    assert [audit_of(first, game)["verdict"] for game in (early, late)] == ["verified"] * 2


@pytest.mark.parametrize("victim", ["workers", "records"])
def test_a_kill_with_the_work_in_hand_loses_no_audit_and_no_game(sacrificial_server, victim):
    server = sacrificial_server
    warm_up, (player, _) = started(server)
    player.take(warm_up, turn("resign", 0))
    server.wait_until_settled()
    game, (first, _) = started(server)
    queue = keys.work("audit" if victim == "workers" else "archive", keys.partition_of(game))

    with server.paused(victim):
        first.take(game, turn("resign", 0))
        wait_for(lambda: server.redis().xlen(queue), "the work to be queued")
        server.kill(victim, wait=False)

    assert audit_of(first, game)["verdict"] == "verified"
    server.wait_until_settled()
    assert first.view(game)["status"] == "finished"


def test_the_server_s_audit_catches_a_line_that_was_tampered_with(server):
    game, (first, _) = started(server, seed="tamper")
    first.take(game, best_turn(first.view(game)))
    store, stream = server.redis(), keys.GAMES.events(game)
    entries = store.xrange(stream)
    entries[1][1][b"line"] = entries[1][1][b"line"].replace(b'"nonce":"', b'"nonce":"x')
    store.delete(stream)
    for entry_id, fields in entries:
        store.xadd(stream, fields, entry_id)

    first.take(game, turn("resign", 0))

    report = audit_of(first, game)
    assert (report["verdict"], report["fault"]["check"]) == ("failed", "chain")


def test_a_log_that_a_release_queued_as_plain_text_is_audited(server):
    game, (first, _) = started(server)
    first.take(game, turn("resign", 0))
    report = audit_of(first, game)
    lines = first.get(f"/games/{game}/log").content.splitlines()[:-1]
    with closing(sqlite3.connect(server.data / "records.sqlite", isolation_level=None)) as database:
        assert database.execute("DELETE FROM audits WHERE game = ?", (game,)).rowcount == 1

    with server.redis() as store:
        store.xadd(keys.work("audit", keys.partition_of(game)), {"m": b"\n".join([game.encode(), *lines])})

    assert audit_of(first, game) == report


def test_a_game_that_the_archive_refuses_stays_in_redis_and_spoils_no_other_of_its_batch(sacrificial_server):
    server = sacrificial_server
    games = dict(started(server) for _ in range(4))
    bad, *good = games
    with closing(sqlite3.connect(server.data / "records.sqlite", isolation_level=None)) as database:
        database.execute("INSERT INTO games VALUES (?, 0, ?)", (bad, zlib.compress(b"another log")))
        with server.paused_with_replicas("records"):
            for game, (first, _) in games.items():
                first.take(game, turn("resign", 0))

        assert [audit_of(first, game)["verdict"] for game in good] == ["verified"] * 3
        server.wait_until_settled()
        database.execute("DELETE FROM games WHERE id = ?", (bad,))
    with server.redis() as store:
        assert [game for game in games if store.exists(keys.GAMES.events(game))] == [bad]
        ((letter, fields),) = store.xrange(keys.DEAD_WORK)
        assert bad in str(fields)
        store.xdel(keys.DEAD_WORK, letter)


@pytest.mark.parametrize("path", ["log", "gcg", "sheet", "audit"])
def test_the_record_opens_only_when_the_game_is_over(server, path):
    game, (first, _) = started(server)
    assert refusal(first.get(f"/games/{game}/{path}")) == (409, "game_in_progress")
    assert refusal(first.get(f"/games/bcdfghjkmnpqrs/{path}")) == (404, "not_found")


def test_a_served_game_audits_from_its_page_s_address_and_replays_from_its_files(server, tmp_path):
    game, players = started(server, 3, rules="club")
    view = play(game, players)

    audited = lettrine(
        "audit", f"{server.url}/games/{game}", "--head", view["hash"], "--commitment", view["commitment"]
    )

    assert audited.returncode == 0, audited.stdout + audited.stderr
    for kind in ("log", "gcg"):
        saved = Caller(server.url).get(f"/games/{game}/{kind}").content
        (tmp_path / kind).write_bytes(saved)
        replayed = json.loads(lettrine("replay", tmp_path / kind, "--json").stdout)
        assert replayed["board"] == view["board"]
        assert {p["name"]: p["score"] for p in replayed["players"]} == {
            p["name"]: p["score"] for p in view["players"]
        }
        assert Caller(server.url).request("POST", "/sheets", content=saved).status_code == 200


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"", 400), (b"\x89PNG\0\0", 400), (b"#" * 9_000_000, 413)],
    ids=["empty", "picture", "huge"],
)
def test_a_file_that_is_no_game_is_refused(server, body, status):
    assert refusal(Caller(server.url).request("POST", "/sheets", content=body))[0] == status
