"""The queue's routes, and who meets whom."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from lettrine.matchmaking.policy import REMATCH_MS
from lettrine.matchmaking.tickets import CHANNEL_RENEWAL_MS, PRESENCE_MS
from tests.support.ageing import age_game, deadline_of
from tests.support.api import Caller, guest, refusal
from tests.support.frames import channel, next_frame
from tests.support.queue import (
    age,
    enter,
    game_of,
    leave,
    meet,
    own_pool,
    standing,
    ticket_of,
    wait_for_a_look,
    waiting_in,
)
from tests.support.waiting import wait_for

IDLE = {"status": "idle", "game": None, "waited_ms": 0, "pool": None}


@pytest.fixture
def players(server):
    made = [guest(server, name) for name in ("Ada", "Bo", "Cy")]
    yield made
    for player in made:
        leave(player)


def account(server):
    player = guest(server)
    made = player.post("/accounts", {"name": f"q{player.id}", "password": "a long enough password"})
    player.headers = {"Authorization": f"Bearer {made.raise_for_status().json()['token']}"}
    return player


def start(pool, *players):
    game = meet(pool, *players)
    for player in players:
        player.join(game)
    return game


def test_two_strangers_get_the_game_that_they_asked_for_and_nobody_else_can_sit(players):
    (ada, bo, cy), pool = players, own_pool(lexicon="fr", rules="club")
    game = meet(pool, ada, bo)

    assert refusal(cy.post(f"/games/{game}/join")) == (409, "game_full")
    ada.join(game)
    view = bo.join(game)
    assert (view["status"], view["lexicon"], view["time_control"]) == ("playing", "fr", pool["clock"])
    assert (view["rules"]["seven_tile_bonus"], view["rated"]) == (50, False)
    assert standing(ada)["game"] == game
    assert waiting_in(cy, pool) == 0


@pytest.mark.parametrize("other", [{"lexicon": "fr"}, {"rules": "club"}, {"clock": {"days_per_turn": 29}}])
def test_players_meet_only_in_their_own_pool(players, other):
    (ada, bo, cy), pool = players, own_pool()
    enter(ada, pool | other)
    meet(pool, bo, cy)
    assert standing(ada)["status"] == "waiting"


def test_the_same_request_keeps_a_place_and_another_replaces_it(server, players):
    ada, first, second = players[0], own_pool(), own_pool()
    enter(ada, first)
    age(server, [ada], 20_000)

    assert enter(ada, first | {"rules": {}})["waited_ms"] >= 20_000
    assert waiting_in(Caller(server.url), first) == 1
    assert enter(ada, second)["waited_ms"] < 20_000
    assert (waiting_in(ada, first), waiting_in(ada, second)) == (0, 1)
    assert leave(ada) == standing(ada) == IDLE
    assert waiting_in(ada, second) == 0


def test_many_tabs_give_one_game_and_never_against_oneself(server, players):
    (ada, bo, _), pool = players, own_pool()
    with ThreadPoolExecutor(4) as tabs:
        list(tabs.map(lambda _: enter(ada, pool), range(4)))
        assert waiting_in(ada, pool) == 1
        enter(bo, pool)
        (game,) = set(tabs.map(game_of, [ada, bo, ada, bo]))

    assert enter(ada, pool)["game"] == enter(ada, own_pool())["game"] == game
    assert {player["id"] for player in ada.view(game)["players"]} == {ada.id, bo.id}


def test_a_cancel_that_comes_too_late_says_matched(server, players):
    (ada, bo, _), pool = players, own_pool()
    enter(ada, pool)
    enter(bo, pool)
    wait_for(lambda: ticket_of(server, ada)["type"] == "matched", "a match")

    late = leave(ada)
    assert (late["status"], late["game"]) == ("matched", game_of(bo))
    assert ada.join(late["game"])["status"] == "waiting"


def test_a_player_can_queue_again_during_a_game_and_is_idle_after_it(players):
    (ada, bo, cy), pool = players, own_pool()
    first = start(pool, ada, bo)

    assert meet(pool, ada, cy) != first
    assert standing(bo)["game"] == first
    bo.take(first, {"type": "resign", "id": "r"})
    assert standing(bo) == IDLE
    assert standing(ada)["status"] == "matched"


def test_a_new_opponent_is_preferred_to_the_last(players):
    (ada, bo, cy), pool = players, own_pool()
    start(pool, ada, bo)
    for player in (ada, bo, cy):
        enter(player, pool)

    game = game_of(cy)
    assert {standing(ada)["game"], standing(bo)["game"]} == {game, None}


def test_the_last_opponent_is_met_again_if_nobody_else_comes(server, players):
    (ada, bo, _), pool = players, own_pool()
    first = start(pool, ada, bo)
    enter(ada, pool)
    enter(bo, pool)
    wait_for_a_look(server, bo)

    age(server, [ada, bo], REMATCH_MS)
    assert game_of(ada) == game_of(bo) != first


@pytest.mark.parametrize("while_waiting", [False, True])
def test_a_blocked_player_is_never_met(server, players, while_waiting):
    (ada, bo, cy), pool = players, own_pool()
    if while_waiting:
        enter(ada, pool)
        enter(bo, pool)
    bo.request("PUT", f"/me/blocks/{ada.id}").raise_for_status()
    if while_waiting:
        wait_for(lambda: ticket_of(server, ada)["type"] == "matched", "a match")
        assert standing(ada)["status"] == "waiting"
    else:
        enter(ada, pool)
        enter(bo, pool)
    age(server, [ada, bo], 30_000)
    wait_for_a_look(server, bo)

    enter(cy, pool)
    game = game_of(cy)
    assert {standing(ada)["game"], standing(bo)["game"]} == {game, None}


def test_accounts_get_a_rated_club_game_and_meet_a_bot_only_if_they_ask(server):
    (person, bot), pool = (account(server), account(server)), own_pool(rated=True)
    bot.request("PATCH", "/me", json={"bot": True}).raise_for_status()
    enter(bot, pool)
    enter(person, pool)
    wait_for_a_look(server, person)

    view = person.view(meet(pool | {"bots": True}, person))
    assert (view["id"], view["rated"], view["rules"]["seven_tile_bonus"]) == (game_of(bot), True, 50)


def test_a_ticket_expires_unless_its_player_polls(server, players):
    (ada, bo, _), pools = players, (own_pool(), own_pool())
    enter(ada, pools[0])
    enter(bo, pools[1])
    age(server, [ada, bo], 30_000)
    assert standing(ada)["status"] == "waiting"

    age(server, [ada, bo], PRESENCE_MS - 30_000)
    wait_for(lambda: not waiting_in(ada, pools[1]), "the ticket to expire", 5)
    assert (standing(ada)["status"], standing(bo)) == ("waiting", IDLE)


def test_an_open_channel_keeps_a_ticket_alive_and_a_closed_one_does_not(server, players):
    ada, pool = players[0], own_pool()
    with channel(ada) as socket:
        socket.read()
        enter(ada, pool)
        for gone_by in (CHANNEL_RENEWAL_MS, 2 * PRESENCE_MS):
            until = ticket_of(server, ada)["until"]
            age(server, [ada], gone_by)
            wait_for(lambda until=until: ticket_of(server, ada)["until"] > until, "a renewal", 5)

    age(server, [ada], PRESENCE_MS)
    wait_for(lambda: not waiting_in(ada, pool), "the ticket to expire")


def test_a_channel_tells_each_change_of_standing_with_no_poll_by_either_player(players):
    (ada, bo, _), pool = players, own_pool()
    with channel(ada) as socket:
        socket.read()
        enter(ada, pool)
        enter(bo, pool)
        matched = socket.read()
        assert ada.join(matched["game"])["status"] == "waiting"
        assert matched == standing(ada) | {"type": "queue", "status": "matched"}

        bo.post(f"/games/{matched['game']}/abort").raise_for_status()
        assert next_frame(socket, type="queue")["status"] == "waiting"
        leave(ada)
        assert next_frame(socket, type="queue") == IDLE | {"type": "queue"}


def test_the_time_to_join_runs_from_the_first_poll_and_a_match_that_nobody_asks_for_lapses(server, players):
    (ada, bo, _), pool = players, own_pool()
    enter(ada, pool)
    enter(bo, pool)
    match = wait_for(lambda: ticket_of(server, ada).get("match"), "a match")
    assert refusal(ada.get(f"/games/{match['game']}")) == (404, "not_found")

    age(server, [ada, bo], PRESENCE_MS)
    wait_for(lambda: not ticket_of(server, bo), "the match to lapse", 5)
    assert standing(ada) == standing(bo) == IDLE


def test_a_no_show_is_idle_and_the_other_goes_back_to_the_front(server, players):
    (ada, bo, cy), pool = players, own_pool()
    game = meet(pool, ada, bo)
    ada.join(game)
    assert deadline_of(server, game) == ada.events(game)[-1]["at"] + 20_000

    age(server, [ada, bo], 20_000)
    age_game(server, game, 20_000)

    wait_for(lambda: waiting_in(cy, pool), "the return to the queue")
    assert ada.view(game)["status"] == "aborted"
    assert standing(bo) == IDLE
    assert standing(ada)["waited_ms"] >= 20_000
    enter(cy, pool)
    assert game_of(cy) == game_of(ada) != game


def test_a_player_whose_opponent_calls_it_off_waits_again_unless_they_had_cancelled(players):
    (ada, bo, cy), pool = players, own_pool()
    game = meet(pool, ada, bo)
    ada.join(game)
    bo.post(f"/games/{game}/abort").raise_for_status()
    assert (standing(ada)["status"], standing(bo)) == ("waiting", IDLE)

    game = meet(pool, ada, cy)
    ada.join(game)
    leave(ada)
    ada.post(f"/games/{game}/abort").raise_for_status()
    assert standing(ada) == standing(cy) == IDLE


def test_a_player_who_joins_and_calls_it_off_is_idle(players):
    (ada, bo, _), pool = players, own_pool()
    enter(ada, pool)
    enter(bo, pool)
    game = game_of(ada)
    ada.join(game)
    ada.post(f"/games/{game}/abort").raise_for_status()
    assert standing(ada) == IDLE


def test_matched_is_not_said_until_the_game_can_be_joined(server, players):
    (ada, bo, _), pool = players, own_pool()
    enter(ada, pool)
    enter(bo, pool)
    match = wait_for(lambda: ticket_of(server, ada).get("match"), "a match")
    with server.paused("bag"):
        assert refusal(ada.get("/queue")) == (503, "unavailable")

    wait_for(lambda: ticket_of(server, bo)["match"]["stage"] == "open", "the game, with no other poll")
    assert ada.join(match["game"])["id"] == game_of(bo)


def test_nobody_reads_or_cancels_the_ticket_of_another(server, players):
    (ada, bo, _), stranger, pool = players, Caller(server.url), own_pool()
    enter(ada, pool)

    assert bo.get("/queue", player=ada.id).json() == IDLE
    assert bo.request("DELETE", "/queue", params={"player": ada.id}).json() == IDLE
    assert refusal(bo.post("/queue", pool | {"player": ada.id})) == (400, "invalid_request")
    for method in ("GET", "POST", "DELETE"):
        assert refusal(stranger.request(method, "/queue", json=pool)) == (401, "unauthenticated")
    assert waiting_in(stranger, pool) == 1
    assert ada.id not in str(stranger.received + bo.received)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({}, (400, "invalid_request")),
        ({"lexicon": "klingon"}, (400, "invalid_request")),
        ({"lexicon": "en\n\x00"}, (400, "invalid_request")),
        ({"lexicon": "en", "clock": {}}, (400, "invalid_request")),
        ({"lexicon": "en", "bots": ["club"]}, (400, "invalid_request")),
        ({"lexicon": "en", "rated": True, "rules": "classic"}, (400, "invalid_request")),
        ({"lexicon": "en", "rated": True}, (403, "forbidden")),
    ],
)
def test_a_refused_request_leaves_the_ticket_as_it_was(players, body, expected):
    ada, pool = players[0], own_pool()
    enter(ada, pool)
    assert refusal(ada.post("/queue", body)) == expected
    assert standing(ada)["pool"]["clock"] == pool["clock"]
