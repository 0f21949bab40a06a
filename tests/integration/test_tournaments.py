"""Tournaments, through the API."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from lettrine.client import Client
from lettrine.streams import keys
from lettrine.tournament_model.deadlines import CORRECTABLE_MS
from tests.support.accounts import PASSWORD, account, lettrine, new_name
from tests.support.ageing import age_game
from tests.support.api import Caller, guest, play, refusal, turn
from tests.support.tournament_api import Tournament, decide_by_resignation, over_the_board
from tests.support.waiting import wait_for


def field(server, count):
    return [guest(server, f"Player {letter}") for letter in "ABCDEFGH"[:count]]


def lines(players):
    return sorted((each["rank"], each["name"], each["wins"], each["spread"]) for each in players)


def test_a_swiss_goes_on_by_itself_past_a_no_show_and_its_exports_give_its_standings(server, tmp_path):
    players = field(server, 5)
    event = Tournament(account(server), rounds=3).join(*players)
    assert (event.read()["status"], event.do("/start")["round"]) == ("waiting", 1)
    starts = dict.fromkeys((each.id for each in players), 0)

    for number in (1, 2, 3):
        paired = event.round(number)
        assert sorted(
            [paired["bye"], *(id for each in paired["pairings"] for id in each["players"])]
        ) == sorted(starts)
        for pairing in paired["pairings"]:
            if (number, pairing) == (2, paired["pairings"][0]):
                next(each for each in players if each.id == pairing["players"][0]).join(pairing["game"])
                age_game(server, pairing["game"], 10 * 60_000)
                continue
            view = decide_by_resignation(pairing, players)
            assert (view["tournament"], view["time_control"]) == (event.id, {"base_seconds": 1500})
            starter, replier = (pairing["players"][seat] for seat in (view["to_move"], 1 - view["to_move"]))
            assert starts[starter] <= starts[replier]
            starts[starter] += 1
    standings = event.finished()

    assert (sum(each["wins"] for each in standings), sum(each["spread"] for each in standings)) == (9, 150)
    assert [cell["kind"] for each in standings for cell in each["results"]].count("forfeit") == 2
    for format in ("tsh", "tou"):
        (tmp_path / format).write_bytes(event.get("/export", format=format).content)
        assert lines(
            json.loads(lettrine("standings", tmp_path / format, "--json").stdout)["players"]
        ) == lines(standings)
    report = wait_for(lambda: players[0].get(f"/games/{pairing['game']}/audit").json()["report"], "the audit")
    assert report["verdict"] == "verified"


def test_a_player_is_called_on_the_channel_and_the_live_page_is_pushed_each_change(server):
    ada, bo = field(server, 2)
    event = Tournament(account(server)).join(ada)
    with Client(server.url, ada.token) as client, event.socket(Caller(server.url)) as live:
        channel = client.channel()
        assert next(channel)["games"] == []
        assert [each["name"] for each in live.read()["standings"]["players"]] == [ada.name]
        event.join(bo).do("/start")

        called = next(channel)
        while not (overview := live.read())["pairings"]:
            pass

        assert (called["type"], called["view"]["tournament"]) == ("round", event.id)
        assert called["view"]["join_by"] == called["view"]["at"] + 600_000
        (pairing,) = overview["pairings"]
        assert (pairing["game"], sorted(pairing["names"])) == (called["game"], [ada.name, bo.name])
        assert refusal(ada.post(f"/games/{called['game']}/abort")) == (403, "forbidden")
        channel.close()


def test_corrections_are_public_and_call_off_the_games_that_they_replace(server):
    players = field(server, 4)
    event = Tournament(account(server), rounds=2).join(*players)
    event.do("/start")
    one, other = event.round(1)["pairings"]
    for player in (each for each in players if each.id in one["players"]):
        player.join(one["game"])

    event.do("/rounds/1/pairings", {"players": [one["players"][0], other["players"][0]]})
    played, overruled = event.round(1)["pairings"]
    decide_by_resignation(played, players)
    event.do("/results", {"pairing": overruled["number"], "scores": [300, 420]})

    for game in (one, other, overruled):
        wait_for(lambda game=game: players[0].view(game["game"])["status"] == "aborted", "its calling off")
    assert event.round(2)["pairings"]
    result, pairings = event.read("/corrections", Caller(server.url))["corrections"]
    assert result["after"][0]["outcome"] == {"type": "played", "scores": [300, 420], "margin": -120}
    assert [each["names"] for each in pairings["before"]] == [one["names"], other["names"]]
    assert [json.loads(line)["type"] for line in event.get("/log").text.splitlines()].count("paired") == 2


def test_to_withdraw_forfeits_a_game_that_has_not_started_and_a_latecomer_is_paired_next(server):
    leaver, stayer, late = field(server, 3)
    event = Tournament(account(server), rounds=2).join(leaver, stayer)
    event.do("/start")
    event.join(late).do("/withdraw", by=leaver)

    assert sorted(event.round(2)["pairings"][0]["players"]) == sorted([stayer.id, late.id])
    assert [event.read(by=each)["me"]["spread"] for each in (leaver, stayer, late)] == [-50, 50, 0]


def test_a_rated_tournament_takes_accounts_and_its_games_count(server):
    players = [account(server), account(server)]
    event = Tournament(players[0], "round_robin", rated=True, starts_at=round(time.time() * 1000) + 500).join(
        *players
    )
    assert refusal(event.post("/join", by=guest(server))) == (403, "forbidden")
    (pairing,) = event.round(1)["pairings"]
    for player in players:
        player.join(pairing["game"])
    play(pairing["game"], players, turns=2)
    players[0].take(pairing["game"], turn("resign", 0))

    assert event.finished()[0]["id"] == players[1].id
    assert wait_for(
        lambda: players[0].get(f"/games/{pairing['game']}/ratings").json()["ratings"], "the ratings"
    )


def test_an_arena_pairs_again_at_once_and_ends_on_time_even_if_a_result_was_lost(server):
    players = field(server, 4)
    event = Tournament(account(server), "arena", minutes=5).join(*players)
    event.do("/start")
    for pairing in event.round(1)["pairings"]:
        decide_by_resignation(pairing, players)
    *first, lost, unfinished = wait_for(lambda: (p := event.round(1)["pairings"])[2:] and p, "new pairings")
    assert not {frozenset(each["players"]) for each in first} & {frozenset(lost["players"])}

    with server.paused("tournaments"), server.redis() as store:
        decide_by_resignation(lost, players)
        # As a restore leaves it. The group's waiting read may have taken the entry, which does no harm.
        store.xtrim(keys.work("tournament-result", keys.partition_of(lost["game"])), 0, approximate=False)
        age_game(server, lost["game"], 5 * 60_000)
        age_game(server, event.id, 5 * 60_000, keys.TOURNAMENTS)

    assert sum(each["points"] for each in event.finished()) == 6
    wait_for(lambda: players[0].view(unfinished["game"])["status"] == "aborted", "the unstarted game's end")


def test_over_the_board_needs_only_the_director_and_opens_whole_once_archived(server):
    names = ["=SUM(A1)", "Zoé; <b>400", "Zoe; <b>400"]
    event = over_the_board(account(server), [*names, names[0]], format="round_robin")
    assert refusal(event.post("/join", by=guest(server))) == (403, "forbidden")
    for number in (1, 2, 3):
        (pairing,) = event.round(number)["pairings"]
        assert (pairing["game"], pairing["first"] in (0, 1)) == (None, True)
        impossible = event.post("/results", {"pairing": pairing["number"], "scores": [4200, 380]})
        assert (refusal(impossible), "4200" in impossible.text) == ((400, "invalid_request"), True)
        event.do("/results", {"pairing": pairing["number"], "scores": [420, 380]})
    standings, export = event.finished(), event.get("/export", format="tsh").text
    assert sorted(each["name"] for each in standings) == sorted(names)
    assert not any(line.startswith("=") for line in export.splitlines())

    age_game(server, event.id, CORRECTABLE_MS, keys.TOURNAMENTS)
    wait_for(lambda: not server.redis().exists(keys.TOURNAMENTS.events(event.id)), "its archiving")

    assert (event.read("/standings")["players"], event.get("/export", format="tsh").text) == (
        standings,
        export,
    )
    assert json.loads(event.get("/log").text.splitlines()[-1])["type"] == "tournament_sealed"
    assert refusal(event.post("/results", {"pairing": 1, "scores": [1, 2]})) == (409, "game_over")
    listed = event.director.get("/tournaments", when="past", limit=100).json()["events"]
    assert [each["players"] for each in listed if each["id"] == event.id] == [3]


def test_two_replicas_pair_each_round_once_and_count_each_result_once(server):
    server.add_replica("tournaments")
    players = field(server, 8)
    event = Tournament(account(server), rounds=3)
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(event.join, players * 2))
        list(threads.map(event.do, ["/start"] * 4))
        for number in (1, 2, 3):
            list(threads.map(decide_by_resignation, event.round(number)["pairings"], [players] * 4))

    assert sum(each["wins"] for each in event.finished()) == 12
    types = [json.loads(line)["type"] for line in event.get("/log").text.splitlines()]
    assert [types.count(each) for each in ("entered", "paired", "result_recorded")] == [8, 3, 12]


@pytest.mark.parametrize(
    "terms",
    [
        {"name": " "},
        {"name": "x" * 81},
        {"lexicon": "xx"},
        {"rounds": 51},
        {"rounds": 2, "king_of_the_hill_rounds": 3},
        {"rated": True, "rules": "classic"},
        {"rated": True, "over_the_board": True},
        {"format": "arena", "over_the_board": True},
        {"starts_at": 1_800_000_000},
    ],
)
def test_impossible_terms_are_refused(server, director, terms):
    assert refusal(director.post("/tournaments", {"name": "Open", "format": "swiss"} | terms)) == (
        400,
        "invalid_request",
    )


@pytest.fixture(scope="module")
def director(server):
    return account(server)


def test_the_client_directs_and_plays_a_tournament(server):
    def take_part(name):
        with Client(server.url).as_guest(name) as client:
            entered, games = client.tournament(event.id).join(), 0
            for game in entered.games():
                games += 1
                for _ in game.join().turns():
                    game.resign()
            return games

    with Client(server.url).sign_up(new_name(), PASSWORD) as client, ThreadPoolExecutor(2) as threads:
        event = client.create_tournament("Bots' cup", "round_robin", cycles=2)
        counts = threads.map(take_part, ("Ada", "Bo"))
        wait_for(lambda: event.refresh().players == 2, "the entries")
        event.start()

        assert list(counts) == [2, 2]
        # Whoever starts resigns, and each starts once.
        assert [(each.rank, each.wins) for each in event.standings()] == [(1, 1), (1, 1)]
        assert event.export("tou").endswith(b"*** END OF FILE ***\r\n")
