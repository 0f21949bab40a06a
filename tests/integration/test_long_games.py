"""A long log is read a page at a time, and its readers share the work."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from lettrine.eventstore.pacing import PAGE_LINES
from lettrine.messages.reviews import MAX_REVIEWED_TURNS
from tests.support.api import Caller, guest, turn
from tests.support.long_games import long_game
from tests.support.traffic import requests_naming

TURNS = 2 * PAGE_LINES + 50


@pytest.fixture
def players(server):
    return [guest(server, name) for name in ("Ada", "Bo", "Cy", "Di")]


def test_every_event_of_a_long_game_in_play_comes_once_and_in_order(server, players):
    game = long_game(server, players, TURNS)
    before = players[0].events(game)
    last = players[players[0].view(game)["to_move"]].take(game, turn("skip", TURNS))

    events = players[0].events(game)

    assert [event["version"] for event in events] == list(range(1, last["version"] + 1))
    assert events[:-1] == before
    assert players[0].events(game, after=PAGE_LINES) == events[PAGE_LINES:]
    assert players[0].view(game, version=300)["hash"] == events[299]["hash"]
    with players[0].socket(game) as socket:
        assert socket.read_to(last["version"]) == events
    assert "rack" in events[5]
    assert not any("rack" in event for event in Caller(server.url).events(game))


def test_thirty_readers_of_a_long_finished_game_cost_one_fetch_and_one_of_each_record(server, players):
    game = long_game(server, players, TURNS)
    for player in players[1:]:
        player.take(game, turn("resign", 0))
    server.wait_until_settled()

    def read(_):
        paths = ("", "/events", "/log", "/gcg", "/sheet")
        return tuple(
            Caller(server.url).get(f"/games/{game}{path}").raise_for_status().content for path in paths
        )

    with requests_naming(server, game) as requests, ThreadPoolExecutor(30) as readers:
        assert len(set(readers.map(read, range(30)))) == 1

    # The audit may have had it fetched already.
    assert (requests["fetch_log"], requests["show_log"]) in {(0, 3), (1, 3)}
    # Each reader's first page, and then the three pages once.
    assert requests["list_events"] == 30 + 3
    assert players[0].get(f"/games/{game}/audit").json()["report"]["verdict"] == "verified"


def test_a_new_name_shows_at_once_in_records_that_were_cached(server, players):
    game = long_game(server, players[:2], PAGE_LINES)
    players[1].take(game, turn("resign", 0))

    for name in ("Zelda", "Yuri"):
        players[0].request("PATCH", "/me", json={"name": name}).raise_for_status()
        for path in ("events", "log", "gcg", "sheet"):
            assert name in players[1].get(f"/games/{game}/{path}").text


@pytest.mark.parametrize(("turns", "status"), [(MAX_REVIEWED_TURNS, 202), (MAX_REVIEWED_TURNS + 1, 413)])
def test_a_game_s_ending_is_no_turn_for_the_limit_on_reviews(server, players, turns, status):
    game = long_game(server, players[:2], turns)
    view = players[0].view(game)
    players[1 - view["to_move"]].take(game, turn("resign", 0))
    gcg = players[0].get(f"/games/{game}/gcg").content

    assert players[0].insist("POST", f"/games/{game}/review").status_code == status
    assert players[0].request("POST", "/reviews", content=gcg).status_code == status
