"""A player who is banned or deleted resigns their games, and their offers are withdrawn."""

import sqlite3
from contextlib import closing

import pytest

from lettrine.messages.moderation import Moderate, SetBanned
from lettrine.streams import keys
from tests.support.accounts import PASSWORD, account, ask, lettrine, signed, try_password
from tests.support.api import Caller, guest, play, refusal, turn
from tests.support.waiting import wait_for


def ban(server, player):
    # The store alone, as the released command took it: nothing names the bus.
    done = lettrine("player", "ban", player.name, LETTRINE_REDIS_URL=server.settings["LETTRINE_REDIS_URL"])
    assert done.returncode == 0, done.stderr


def delete(_server, player):
    player.request("DELETE", "/me", json={"password": PASSWORD}).raise_for_status()


def invited(sender, other, **terms):
    return sender.post("/challenges", {"name": other.name, **terms}).raise_for_status().json()["id"]


def in_play(*players):
    game = players[0].create(seats=len(players))
    for player in players:
        player.join(game)
    return game


@pytest.mark.parametrize("remove", [ban, delete])
def test_their_games_are_resigned_their_offers_withdrawn_and_no_rematch_reaches_them(server, remove):
    ada, bo = account(server), account(server)
    rated = invited(ada, bo, rated=True, clock={"days_per_turn": 30})
    ada.join(rated), bo.join(rated)
    while len({event["seat"] for event in bo.events(rated) if event["type"] == "moved"}) < 2:
        play(rated, [ada, bo], 1)
    of_three, past = in_play(ada, bo, guest(server)), in_play(ada, bo)
    bo.take(past, turn("resign", 0))
    offers = [
        invited(ada, bo),
        invited(bo, ada),
        ada.post(f"/games/{past}/rematch").json()["id"],
        ada.create(),
    ]

    remove(server, ada)

    assert bo.view(rated)["result"] == {"reason": "resignation", "winners": [1], "ranks": [2, 1]}
    assert [player["left"] for player in bo.view(of_three)["players"]] == [True, False, False]
    assert [refusal(bo.post(f"/games/{offer}/join")) for offer in offers] == [(409, "game_over")] * 4
    assert [view["id"] for view in bo.get("/me/games").json()["games"]] == [of_three]
    assert refusal(bo.post(f"/games/{past}/rematch")) == (403, "forbidden")
    assert (
        wait_for(lambda: bo.get(f"/games/{rated}/audit").json()["report"], "the audit")["verdict"]
        == "verified"
    )
    assert bo.get(f"/games/{rated}/ratings").json()["ratings"][1]["after"]["rating"] > 1500


def test_a_ban_that_matchmaking_missed_or_a_crash_cut_short_is_carried_out_unless_lifted(sacrificial_server):
    server = sacrificial_server
    missed, cut_short, lifted, bo = (account(server) for _ in range(4))
    games = [in_play(each, bo) for each in (missed, cut_short, lifted)]

    with server.down("matchmaking"):
        for player, banned in ((missed, True), (lifted, True), (lifted, False)):
            assert ask(server, Moderate(player.id, SetBanned(banned)))[0] == "answer"
        # Or the requests that found nobody would still be taken, which the queued work must not need.
        server.redis("BUS").delete(keys.requests("matchmaking"))
    with closing(sqlite3.connect(server.data / "records.sqlite")) as database, database:
        database.execute("UPDATE players SET banned = 1, leaving = 1 WHERE id = ?", [cut_short.id])
    server.kill("records")

    store = server.redis()
    wait_for(
        lambda: bo.insist("GET", f"/games/{games[1]}").json()["status"] == "finished",
        "the ban that was cut short",
        60,
    )
    wait_for(lambda: not any(store.xlen(queue) for queue in keys.all_work("departure")), "the departures", 60)
    assert [bo.insist("GET", f"/games/{game}").json()["status"] for game in games] == ["finished"] * 2 + [
        "playing"
    ]
    assert [each.get("/me").status_code for each in (missed, cut_short)] == [401, 401]


def test_a_player_can_be_banned_while_redis_is_full(sacrificial_server):
    server, store = sacrificial_server, sacrificial_server.redis()
    ada, bo = account(server), account(server)
    game = in_play(ada, bo)

    store.config_set("maxmemory", 1)
    try:
        ban(server, ada)
        assert ada.get("/me").status_code == 401
    finally:
        store.config_set("maxmemory", 0)

    wait_for(lambda: bo.view(game)["status"] == "finished", "the resignation")


def test_a_sign_in_that_a_ban_overtakes_gets_no_token(server):
    ada, store = account(server), server.redis()
    for banned in (True, False):
        assert ask(server, Moderate(ada.id, SetBanned(banned)))[0] == "answer"
    assert store.get(keys.revocations(ada.id)) == b"1"
    assert signed(Caller(server.url), "/sessions", ada.name).id == ada.id

    # What a ban leaves, if it comes just after the account was fetched.
    store.set(keys.revocations(ada.id), 3)

    assert refusal(try_password(server.url, ada.name)) == (401, "unauthenticated")
    assert store.zcard(keys.tokens(ada.id)) == 1
