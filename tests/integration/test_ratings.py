"""Ratings, histories and leaderboards as players get them, on each database, with two records replicas."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, permutations

import pytest

from lettrine.messages.entrants import FetchEntrant
from lettrine.messages.results import FetchGameRatings
from lettrine.streams import keys
from tests.support.accounts import account, ask, lettrine, reserved_game, won
from tests.support.api import Caller, guest, play, refusal, turn

NEWCOMER = {"rating": 1500, "deviation": 350, "provisional": True}
INVALID = (400, "invalid_request")


@pytest.fixture
def server(records_server):
    return records_server


def read(caller, path, **params):
    return caller.get(path, **params).raise_for_status().json()


def history(caller, player, limit=100):
    page = {"next": None}
    while True:
        page = read(caller, f"/players/{player.id}/games", limit=limit, before=page["next"] or "")
        yield from page["games"]
        if not page["next"]:
            return


def test_a_rated_game_moves_both_ratings_once_in_its_lexicon(server):
    ada, bo = account(server), account(server)
    game = won(server, ada, bo, lexicon="fr")
    server.wait_until_archived()
    server.redis().xadd(keys.work("archive", keys.partition_of(game)), {"m": game})
    server.wait_until_archived()

    up, down = read(bo, f"/games/{game}/ratings")["ratings"]
    assert up["before"] == down["before"] == NEWCOMER
    assert (up["after"]["rating"], down["after"]["rating"]) == (1662.31, 1337.69)
    profile = read(bo, f"/players/{ada.id}")
    assert profile["counts"] == {"games": 1, "wins": 1, "draws": 0, "losses": 0}
    assert profile["ratings"] == {"fr": up["after"] | {"games": 1}}
    (past,) = history(bo, ada)
    assert [(each["name"], each["rating"]) for each in past["players"]] == [(ada.name, up), (bo.name, down)]
    assert (past["rated"], past["result"]["winners"]) == (True, [0])
    assert read(bo, f"/players/{bo.id}/ratings/fr")["points"] == [down["after"] | {"at": past["ended_at"]}]
    assert round(ask(server, FetchEntrant(ada.id, "fr"))[1]["rating"]) == 1662
    board = [each["name"] for each in read(bo, "/leaderboards/fr", limit=100)["players"]]
    assert board.index(ada.name) < board.index(bo.name)


def test_no_other_game_is_rated(server):
    ada, bo, cy = account(server), account(server), account(server)
    aborted = reserved_game(server, [ada, bo])
    ada.post(f"/games/{aborted}/abort").raise_for_status()
    games = [aborted, won(server, ada, bo, rated=False)]
    for terms, others in [
        ({}, [bo]),
        ({"seed": "chosen"}, [bo]),
        ({"seats": 3}, [bo, cy]),
        ({}, [guest(server)]),
    ]:
        assert refusal(ada.post("/games", terms | {"rules": "club", "rated": True})) == INVALID
        games.append(ada.create(rules="club", **terms))
        for player in (ada, *others):
            player.join(games[-1])
        for player in others:
            player.take(games[-1], turn("resign", 0))
    assert refusal(ada.post("/challenges", {"name": bo.name, "rated": True, "rules": "classic"})) == INVALID
    server.wait_until_archived()

    assert [read(ada, f"/games/{game}/ratings") for game in games] == [{"ratings": None}] * 6
    profile = read(ada, f"/players/{ada.id}")
    assert (profile["ratings"], profile["counts"]["games"]) == ({}, 5)


def invited_and_resigned(winner, loser, until_laid):
    """Return a rated game by invitation, resigned once that many players have laid a tile."""
    terms = {"name": loser.name, "rated": True, "private": True}
    game = winner.post("/challenges", terms).raise_for_status().json()["id"]
    winner.join(game), loser.join(game)
    while len({event["seat"] for event in winner.events(game) if event["type"] == "moved"}) < until_laid:
        play(game, [winner, loser], 1)
    loser.take(game, turn("resign", 0))
    return game


def test_an_arranged_game_counts_only_once_both_players_have_laid_a_tile(server):
    ada, bo = account(server), account(server)
    games = [invited_and_resigned(ada, bo, until_laid) for until_laid in (0, 1, 2)]
    server.wait_until_archived()

    none, one, both = (read(ada, f"/games/{game}/ratings") for game in games)
    assert none == one == {"ratings": None}
    assert both["ratings"][0]["after"]["rating"] == 1662.31
    assert [each["rated"] for each in history(ada, ada)] == [True, False, False]
    assert read(bo, f"/players/{ada.id}")["ratings"]["en"]["games"] == 1


def test_a_rated_game_is_pending_until_it_is_archived(server):
    ada, bo = account(server), account(server)
    game = reserved_game(server, [ada, bo])
    ada.join(game), bo.join(game)
    assert read(ada, f"/games/{game}/ratings") == {"ratings": None}
    assert ask(server, FetchGameRatings(game)) == ("answer", {"ratings": None, "pending": True})

    bo.take(game, turn("resign", 0))
    server.wait_until_archived()

    assert set(read(ada, f"/games/{game}/ratings")) == {"ratings"}


def test_history_is_paged_newest_first_and_hides_private_games(server):
    ada, bo = guest(server), guest(server)
    games = [won(server, ada, bo, rated=False, private=number == 1) for number in range(4)]
    games.append(ada.create())
    ada.join(games[-1])
    ada.post(f"/games/{games[-1]}/abort")
    server.wait_until_archived()

    own = list(history(ada, ada, limit=2))
    assert [each["id"] for each in own] == games[::-1]
    assert (own[0]["status"], own[0]["result"]) == ("aborted", None)
    for other in (bo, Caller(server.url)):
        assert list(history(other, ada, limit=2)) == [each for each in own if each["id"] != games[1]]
    assert read(ada, "/me/export")["games"] == own


def test_an_export_holds_more_games_than_a_page(server):
    ada = guest(server)

    def abort_one(_):
        game = reserved_game(server, [ada, bo], rated=False)
        return ada.post(f"/games/{game}/abort").json()["id"]

    bo = guest(server)
    with ThreadPoolExecutor(8) as threads:
        games = list(threads.map(abort_one, range(101)))
    server.wait_until_archived()

    assert sorted(each["id"] for each in read(ada, "/me/export")["games"]) == sorted(games)
    assert list(history(ada, bo)) == []


def test_a_bot_is_rated_but_not_ranked(server):
    ada, robot = account(server), account(server)
    won(server, robot, ada)
    server.wait_until_archived()
    assert robot.id in ada.get("/leaderboards/en", limit=100).text

    robot.request("PATCH", "/me", json={"bot": True}).raise_for_status()
    won(server, robot, ada)
    server.wait_until_archived()

    profile = read(ada, f"/players/{robot.id}")
    assert (profile["bot"], profile["ratings"]["en"]["games"]) == (True, 2)
    assert robot.id not in ada.get("/leaderboards/en", limit=100).text


def test_ratings_rebuilt_after_concurrent_games_equal_the_live_ones(server):
    players = [account(server) for _ in range(4)]
    with ThreadPoolExecutor(12) as threads:
        list(threads.map(lambda pair: won(server, *pair), list(permutations(players, 2)) * 3))
    server.wait_until_archived()

    def shown():
        return [(read(each, f"/players/{each.id}/ratings/en"), list(history(each, each))) for each in players]

    live = shown()
    for chart, games in live:
        assert len(chart["points"]) == len(games) == 18
        assert all(a["at"] <= b["at"] for a, b in pairwise(chart["points"]))
    rebuilt = lettrine("ratings", "rebuild", "--data", server.data)
    assert rebuilt.stdout.endswith("changed: 0.\n"), rebuilt.stdout + rebuilt.stderr
    assert shown() == live
