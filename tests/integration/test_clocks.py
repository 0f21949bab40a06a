"""Clocks on a real server."""

import hashlib
import re
import signal
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from lettrine.eventstore.outages import GAP_MS
from lettrine.messages.game import TakeTurn
from lettrine.rules.clock import DAY_MS
from lettrine.rules.commands import Skip
from lettrine.streams import keys
from lettrine.streams.envelopes import RequestBatch, SentRequest, encode
from tests.support.api import Caller, refusal, started, turn
from tests.support.server import is_healthy
from tests.support.waiting import wait_for


def wait_until_the_store_s_time(store, at):
    wait_for(lambda: store.time()[0] * 1000 > at, "the time to pass")


def test_a_flag_falls_with_nobody_connected(server):
    game, (first, second) = started(server, clock={"base_seconds": 1})

    wait_for(lambda: Caller(server.url).view(game)["status"] == "finished", "the flag")

    view = second.view(game)
    assert (view["result"]["reason"], view["result"]["winners"]) == ("time", [view["seat"]])
    assert view["clock"]["remaining_ms"][1 - view["seat"]] == 0
    assert refusal(first.send(game, turn("skip", 0))) == (409, "game_over")
    assert (
        wait_for(lambda: first.get(f"/games/{game}/audit").json()["report"], "the audit")["verdict"]
        == "verified"
    )


def test_views_and_events_show_the_clock_as_of_their_time(server):
    game, (first, _) = started(server, clock={"base_seconds": 600, "increment_seconds": 10})
    view = first.take(game, turn("skip", 0))

    events, later, seat = first.events(game), first.view(game), view["seat"]

    credited = sum(event.get("credited_ms", 0) for event in events)
    assert view["clock"]["remaining_ms"][seat] == 610_000 - (events[-1]["at"] - events[3]["at"]) + credited
    assert view["clock"] == events[-1]["clock"]
    assert (
        0 <= 600_000 - later["clock"]["remaining_ms"][1 - seat] <= later["clock"]["at"] - view["clock"]["at"]
    )
    assert later["clock"]["at"] > view["clock"]["at"]


def test_a_fresh_game_cannot_be_claimed(server):
    game, (_, second) = started(server)
    assert refusal(second.post(f"/games/{game}/claim")) == (409, "too_early")


def test_no_flag_falls_after_the_whole_server_was_down_for_longer_than_the_clocks(sacrificial_server, server):
    private = sacrificial_server
    game, (first, second) = started(private, clock={"base_seconds": 6})
    began = first.view(game)["at"]

    private.process.send_signal(signal.SIGKILL)
    private.process.wait()
    wait_until_the_store_s_time(server.redis(), began + 7000)
    private.start()

    with second.socket(game) as socket:
        assert first.take(game, turn("skip", 0))["status"] == "playing"
        types = [event["type"] for event in socket.read_to(first.view(game)["version"])]
    assert types[4] == "clock_credited"
    first.take(game, turn("resign", 0))
    assert (
        wait_for(lambda: first.get(f"/games/{game}/audit").json()["report"], "the audit")["verdict"]
        == "verified"
    )


@pytest.mark.parametrize("part", ["dictionary", "gateway"])
def test_time_is_given_back_unasked_when_one_part_was_down(sacrificial_server, part):
    server = sacrificial_server
    game, (first, _) = started(server, clock={"base_seconds": 3})
    began = first.view(game)["at"]

    with server.down(part):
        wait_until_the_store_s_time(server.redis(), began + 4000)
        if part == "dictionary":
            assert {first.send(game, turn("skip", 9)).status_code for _ in range(3)} == {409}
            assert first.view(game)["version"] == 4

    with first.socket(game) as socket:
        credit = socket.read_to(5)[4]
    assert credit["type"] == "clock_credited"
    assert credit["credited_ms"] > GAP_MS
    assert credit["clock"]["remaining_ms"][credit["seat"]] > 0


def test_clocks_run_only_while_the_proxy_answers(start_server):
    # It accepts connections from the start, like a proxy that is frozen.
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as proxy:
        server = start_server(LETTRINE_PROXY_ADDRESS=f"localhost:{proxy.server_port}")
        game, (first, _) = started(server, clock={"base_seconds": 3})
        store, flag = server.redis(), first.view(game)["at"] + 3000
        wait_for(lambda: is_healthy(server.url) and store.time()[0] * 1000 > flag + 1000, "the flag's time")
        assert first.view(game)["version"] == 4
        store.config_set("maxmemory", 1)
        wait_for(lambda: not is_healthy(server.url), "a full Redis to be noticed all the same")
        store.config_set("maxmemory", 0)

        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        result = wait_for(lambda: first.insist("GET", f"/games/{game}").json()["result"], "the flag")
        proxy.shutdown()

    assert (first.events(game, 4)[0]["type"], result["reason"]) == ("clock_credited", "time")
    assert "the proxy does not answer" in server.log.read_text()


def test_a_turn_that_came_in_time_beats_the_flag_even_if_its_replica_dies(server):
    game, (first, _) = started(server, clock={"base_seconds": 2})
    bus, stream = server.redis("BUS"), keys.requests("game")
    flag = first.view(game)["at"] + 2000
    skip = TakeTurn(game, Skip(first.id, "late", 0))

    with bus.pipeline() as at_once:
        at_once.xadd(stream, {"m": encode(RequestBatch("nobody", [SentRequest(0, skip)], flag - 1000))})
        entry, _ = at_once.xreadgroup("game", "dying", {stream: ">"}).execute()

    def held_past_the_flag():
        bus.xclaim(stream, "game", "dying", 0, [entry])
        seconds, microseconds = bus.time()
        return seconds * 1000 + microseconds / 1000 > flag + 700

    wait_for(held_past_the_flag, "the flag's time")
    # So that a live replica takes it at once, well before a request expires.
    bus.xclaim(stream, "game", "dying", 0, [entry], idle=60_000)

    def outcomes():
        return [event["type"] for event in first.events(game, 4) if event["type"] != "clock_credited"]

    assert wait_for(outcomes, "the next event")[0] == "skipped"


def test_a_game_cannot_be_claimed_for_days_in_which_the_server_was_down(server):
    game, (_, second) = started(server)
    store, stream, partition = server.redis(), keys.GAMES.events(game), keys.partition_of(game)
    entries, now = store.xrange(stream), second.view(game)["at"]
    store.delete(stream)
    for entry_id, fields in entries:
        line = re.sub(rb'"at":\d+', b'"at":%d' % (now - 4 * DAY_MS), fields[b"line"])
        store.xadd(stream, {"line": line, "hash": hashlib.sha256(line).hexdigest()}, entry_id)
    store.rpush(keys.GAMES.outages(partition), f"{now - 3 * DAY_MS} {now - 1000}")
    wait_until_the_store_s_time(store, now + GAP_MS + 600)
    assert refusal(second.post(f"/games/{game}/claim")) == (409, "too_early")

    store.rpop(keys.GAMES.outages(partition))

    claimed = wait_for(lambda: second.post(f"/games/{game}/claim").json().get("result"), "the claim")
    assert claimed["reason"] == "abandoned"
