"""House bots, hints and reviews, through real workers."""

import subprocess

import pytest

from lettrine.streams import keys
from tests.support.api import Caller, best_turn, guest, my_turn_or_the_end, play, refusal, started, turn
from tests.support.server import LETTRINE, environment
from tests.support.waiting import wait_for


def against(server, *bots, **game):
    player = guest(server)
    game_id = player.create(bots=bots, **game)
    player.join(game_id)
    return game_id, player


def reviewed(caller, started_review):
    assert started_review.status_code == 202, started_review.text
    path = f"/reviews/{started_review.json()['id']}"
    return wait_for(lambda: (r := caller.get(path).json())["status"] == "done" and r, "the review", 120)


@pytest.mark.parametrize(("lexicon", "bots"), [("fr", ["beginner"]), ("en", ["casual", "expert", "expert"])])
def test_a_whole_game_against_bots_passes_its_audit(server, lexicon, bots):
    game, player = against(server, *bots, lexicon=lexicon)

    while (view := my_turn_or_the_end(player, game))["status"] == "playing":
        player.take(game, best_turn(view))

    assert [each["bot"] for each in view["players"]] == [*bots, None]
    assert all("bot" in each["name"] and each["score"] > 0 for each in view["players"][:-1])
    assert [event["nonce"] for event in player.events(game) if event.get("bot")] == [""] * len(bots)
    report = wait_for(lambda: player.get(f"/games/{game}/audit").json()["report"], "the audit")
    assert report["verdict"] == "verified"


def test_the_master_plays_on_a_clock(server):
    game, player = against(server, "master", clock={"base_seconds": 600}, seed="demo")

    assert my_turn_or_the_end(player, game)["players"][0]["score"] > 0


def test_a_bot_whose_worker_is_killed_still_moves(sacrificial_server):
    server = sacrificial_server
    game, player = against(server, "club", seed="demo")
    view = my_turn_or_the_end(player, game)

    with server.paused("workers"):
        player.take(game, best_turn(view))
        assert server.redis().xlen(keys.work("bot", keys.partition_of(game)))
        server.kill("workers", wait=False)

    assert my_turn_or_the_end(player, game)["turn"] == view["turn"] + 2


def test_a_bot_swaps_or_skips_when_no_word_can_be_played(server, tmp_path):
    (tmp_path / "words").write_text("zzzzzzzz\n")
    command = [LETTRINE, "lexicon", "add", "barren", tmp_path / "words", "--language", "en"]
    subprocess.run([*command, "--data", server.data], env=environment(), check=True, capture_output=True)
    game, player = against(server, "expert", lexicon="barren")

    while (view := my_turn_or_the_end(player, game))["status"] == "playing":
        player.take(game, turn("skip", view["turn"]))

    assert view["result"]["reason"] == "stalemate"
    assert "a bot found no legal turn" not in server.log.read_text()


def test_bots_leave_a_seat_for_a_player(server):
    player = guest(server)
    assert refusal(player.post("/games", {"bots": ["club"] * 2, "seats": 2})) == (400, "invalid_request")
    assert refusal(player.post("/games", {"bots": ["wizard"]})) == (400, "invalid_request")


def test_a_hint_against_a_bot_can_be_played(server):
    game, player = against(server, "beginner", seed="hint")
    view = my_turn_or_the_end(player, game)

    best = player.insist("GET", f"/games/{game}/hints").json()["moves"][0]

    after = player.take(game, turn("move", view["turn"], tiles=best["tiles"]))
    assert after["players"][view["seat"]]["score"] == best["score"]
    assert refusal(guest(server).get(f"/games/{game}/hints")) == (403, "not_a_player")


def test_there_is_no_hint_and_no_review_while_people_play(server):
    game, (first, _) = started(server)
    assert refusal(first.insist("GET", f"/games/{game}/hints")) == (403, "forbidden")
    assert refusal(first.post(f"/games/{game}/review")) == (409, "game_in_progress")


def test_a_game_and_its_gcg_file_get_the_same_review(server):
    game, players = started(server, rules="club", seed="review")
    play(game, players)
    spectator = Caller(server.url)

    review = reviewed(spectator, spectator.insist("POST", f"/games/{game}/review"))
    gcg = spectator.get(f"/games/{game}/gcg").content
    imported = reviewed(spectator, spectator.request("POST", "/reviews", content=gcg))

    assert review["done"] == review["total"] == len(review["turns"]) == spectator.view(game)["turn"]
    assert all(t["best"][0]["score"] == t["score"] + t["missed"] for t in review["turns"] if t["best"])
    assert all(0.3 < player["share"] < 1 for player in review["players"])
    assert review["turning_points"]
    assert [t["missed"] for t in imported["turns"]] == [t["missed"] for t in review["turns"]]


def test_a_review_counts_a_withdrawn_move_as_nothing_and_passes_over_partial_racks(server):
    gcg = "#player1 a A\n#player2 b B\n>a: EJKORVV 8D JOKRE +40 40\n>a: EJKORVV -- -40 0\n>b: 8H AT +4 4\n"
    gcg += ">a: OK 7I OK +9 9\n"
    spectator = Caller(server.url)

    first, *others = reviewed(spectator, spectator.request("POST", "/reviews", content=gcg))["turns"]

    assert (first["score"], first["missed"], first["best"][0]["word"]) == (0, 48, "JOKER")
    assert [(each["best"], each["missed"]) for each in others] == [([], 0)] * 2
