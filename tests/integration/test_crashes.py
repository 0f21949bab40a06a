"""Killing parts of a real server in mid-game."""

import hashlib
import json
import signal
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from lettrine.streams import keys
from tests.support.api import best_turn, guest, refusal, started, turn
from tests.support.server import is_healthy
from tests.support.waiting import wait_for


@pytest.fixture
def server(sacrificial_server):
    return sacrificial_server


def keep_playing(game, players, acknowledged, enough):
    """Take turns until `enough` is set: five swaps, to last long, then a move."""
    while not enough.is_set():
        player = players[len(acknowledged) % 2]
        view = player.insist("GET", f"/games/{game}").json()
        sent = (
            turn("swap", view["turn"], tiles=view["rack"][0]) if (view["turn"] + 1) % 6 else best_turn(view)
        )
        if view["bag"] == 0:
            return
        player.insist("POST", f"/games/{game}/turns", sent).raise_for_status()
        acknowledged.append(sent["id"])


@pytest.mark.parametrize("victim", ["gateway", "game", "dictionary", "scoring", "bag", "redis", "bus"])
def test_a_kill_in_mid_game_loses_no_acknowledged_turn_and_doubles_none(server, victim):
    tables = [(*started(server, rules={"idle_rounds": 20}), []) for _ in range(4)]
    enough = Event()

    with ThreadPoolExecutor(len(tables)) as threads:
        playing = [threads.submit(keep_playing, *table, enough) for table in tables]
        try:
            wait_for(lambda: all(len(acknowledged) >= 3 for *_, acknowledged in tables), "some turns")
            server.kill(victim, wait=False)
            goal = sum(len(acknowledged) for *_, acknowledged in tables) + 60
            wait_for(lambda: sum(len(acknowledged) for *_, acknowledged in tables) >= goal, "play to resume")
        finally:
            enough.set()
        for each in playing:
            each.result()

    for game, _, acknowledged in tables:
        lines = [fields[b"line"] for _, fields in server.redis().xrange(keys.GAMES.events(game))]
        events = [json.loads(line) for line in lines]
        assert [event["id"] for event in events if "id" in event] == acknowledged
        assert [event["prev"] for event in events[1:]] == [hashlib.sha256(x).hexdigest() for x in lines[:-1]]
    server.wait_until_healthy()


@pytest.mark.parametrize("victim", ["game", "redis", "bus"])
def test_an_open_socket_outlives_a_kill(server, victim):
    game, (first, second) = started(server)
    with second.socket(game) as socket:
        socket.read_to(4)
        first.take(game, turn("skip", 0))
        server.kill(victim)
        second.insist("POST", f"/games/{game}/turns", turn("skip", 1)).raise_for_status()

        assert [event["version"] for event in socket.read_to(6)] == [1, 2, 3, 4, 5, 6]


def test_with_the_dictionary_down_a_move_gets_503_and_succeeds_when_sent_again(server):
    game, (first, _) = started(server, seed="dictionary")
    before = first.view(game)
    move = best_turn(before)

    with server.down("dictionary"):
        assert refusal(first.send(game, move)) == (503, "unavailable")
        assert not is_healthy(server.url)
        assert first.view(game) == before

    assert first.take(game, move)["turn"] == 1


def test_a_missing_word_list_makes_no_word_invalid(server):
    game, (first, _) = started(server, seed="dictionary")
    move, stream = best_turn(first.view(game)), keys.GAMES.events(game)
    store = server.redis()
    entries = store.xrange(stream)
    entries[0][1][b"line"] = entries[0][1][b"line"].replace(
        first.events(game)[0]["lexicon_sha256"].encode(), b"0" * 64
    )
    store.delete(stream)
    for entry_id, fields in entries:
        store.xadd(stream, fields, entry_id)
    server.kill("game")

    assert refusal(first.send(game, move)) == (503, "unavailable")


def test_a_full_redis_refuses_a_turn_whole(server):
    game, (first, _) = started(server)
    skip, store = turn("skip", 0), server.redis()

    store.config_set("maxmemory", 1)
    try:
        assert refusal(first.send(game, skip)) == (503, "unavailable")
        assert not is_healthy(server.url)
        assert first.view(game)["version"] == 4
    finally:
        store.config_set("maxmemory", 0)

    assert first.take(game, skip)["version"] == 5


def test_a_rewritten_tip_is_noticed_by_the_game_and_the_socket(server):
    """What a failover does: an acknowledged event is lost, and another takes its version."""
    game, (first, second) = started(server)
    store, stream = server.redis(), keys.GAMES.events(game)
    before = store.dump(stream)
    with second.socket(game) as socket:
        first.take(game, turn("skip", 0))
        socket.read_to(5)
        store.restore(stream, 0, before, replace=True)

        assert refusal(second.send(game, turn("skip", 1))) == (409, "stale_turn")
        first.take(game, turn("swap", 0, tiles=first.view(game)["rack"]))
        assert socket.read() == {"type": "resync"}


@pytest.mark.parametrize(
    "poison", [b"\xff", b'{"sender": "x", "requests": [[1, {"type": "act", "game": 7}]]}']
)
def test_a_poison_message_goes_to_the_dead_letters_and_blocks_nothing(server, poison):
    game, (first, _) = started(server)
    buried = server.redis().xlen(keys.DEAD_LETTERS)

    server.redis("BUS").xadd(keys.requests("game"), {"m": poison})

    assert first.take(game, turn("skip", 0))["turn"] == 1
    wait_for(lambda: server.redis().xlen(keys.DEAD_LETTERS) == buried + 1, "the dead letter")
    wait_for(
        lambda: not server.redis("BUS").xpending(keys.requests("game"), "game")["pending"], "its removal"
    )


def test_a_game_resumes_after_the_whole_server_is_killed(server):
    game, (first, second) = started(server, seed="restart")
    left_at = second.view(game)
    first.take(game, best_turn(first.view(game)))

    server.process.send_signal(signal.SIGKILL)
    server.process.wait()
    server.start()

    with second.socket(game, f"after=4&hash={left_at['hash']}") as socket:
        assert socket.send(best_turn(second.view(game)))["type"] == "ack"
        assert [(event["version"], event["type"]) for event in socket.read_to(6)] == [
            (5, "moved"),
            (6, "moved"),
        ]


def test_a_game_that_a_failover_took_back_is_dealt_from_its_new_seed(server):
    players = [guest(server), guest(server)]

    def start():
        game = players[0].request("POST", "/games", {"Idempotency-Key": "once"}, json={}).json()["id"]
        return game, [player.join(game) for player in players][-1]["commitment"]

    game, commitment = start()
    server.redis().delete(keys.GAMES.events(game), keys.seed(game))
    again, new_commitment = start()
    players[0].take(game, turn("resign", 0))

    assert again == game
    assert new_commitment != commitment
    report = wait_for(lambda: players[0].get(f"/games/{game}/audit").json()["report"], "the audit")
    assert report["verdict"] == "verified"
