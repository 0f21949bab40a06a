"""Clocks on a real server."""

import signal

import pytest

from lettrine.game.pulse import GAP_MS
from tests.support.api import Caller, refusal, started, turn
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
    assert later["clock"]["remaining_ms"][1 - seat] == 600_000 - (later["clock"]["at"] - view["clock"]["at"])


def test_a_fresh_game_cannot_be_claimed(server):
    game, (_, second) = started(server)
    assert refusal(second.post(f"/games/{game}/claim")) == (409, "too_early")


def test_no_flag_falls_after_the_whole_server_was_down_for_longer_than_the_clocks(start_server, server):
    private = start_server()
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
def test_time_is_given_back_unasked_when_one_part_was_down(start_server, part):
    server = start_server()
    game, (first, _) = started(server, clock={"base_seconds": 3})
    began = first.view(game)["at"]

    with server.down(part):
        wait_until_the_store_s_time(server.redis(), began + 4000)

    with first.socket(game) as socket:
        credit = socket.read_to(5)[4]
    assert credit["type"] == "clock_credited"
    assert credit["credited_ms"] > GAP_MS
    assert credit["clock"]["remaining_ms"][credit["seat"]] > 0
