"""Analyses, stored reviews and puzzles, through real workers."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from lettrine.client import Client, Refused, Tile
from lettrine.messages.archive import FetchReview
from lettrine.rules.board import EMPTY_BOARD
from lettrine.streams import keys
from lettrine.workers.engine_time import PLAYER_SECONDS
from tests.support.accounts import ask, new_name, signed
from tests.support.api import Caller, guest, play, refusal, started, turn
from tests.support.room_api import across
from tests.support.waiting import wait_for

POSITION = {"board": EMPTY_BOARD, "rack": "EJKORVV"}


def test_an_analysis_ranks_at_once_goes_further_and_weighs_a_bluff(server):
    visitor, asked = Caller(server.url), POSITION | {"tried": {"type": "move", "tiles": across(7, 7, "VV")}}
    with Client(server.url) as client:
        by_equity = client.coach.analyse(**POSITION, seconds=0)

    first = visitor.post("/analyses", asked | {"seconds": 0.3}).json()
    path = f"/analyses/{first['id']}"
    last = wait_for(
        lambda: (found := visitor.get(path).json())["status"] != "running" and found, "the analysis"
    )

    assert (by_equity.method, by_equity.best[0].word) == ("equity", "JOKER")
    assert (first["status"], first["advice"]["tried"]["score"]) == ("running", 16)
    assert (last["status"], last["seconds"], last["advice"]["method"]) == ("done", 0.3, "simulation")
    assert visitor.post("/analyses", asked | {"seconds": 0.3}).json() == last
    impossible = visitor.post("/analyses", POSITION | {"opponent_rack": "J"})
    assert (refusal(impossible), impossible.json()["about"]["tile"]) == ((422, "impossible_position"), "J")


def test_an_analysis_stops_when_its_players_budget_is_spent_and_the_next_must_wait(limited_server):
    ada, bo = guest(limited_server), guest(limited_server)
    with Client(limited_server.url, ada.token) as client:
        client.coach.analyse(**POSITION, seconds=0)
        with limited_server.redis("BUS") as bus:
            assert int(bus.get(keys.rate("analysis", ada.id))) > 0
            bus.set(keys.rate("analysis", ada.id), 1000 * PLAYER_SECONDS - 1, keepttl=True)

        assert client.coach.analyse(**POSITION, seconds=8).method == "equity"

    refused = ada.post("/analyses", POSITION | {"seconds": 0.25})
    assert refusal(refused) == (429, "rate_limited")
    assert 500 < int(refused.headers["Retry-After"]) <= 600
    gcg = b"#player1 a A\n#player2 b B\n>a: AEGLOUV 8D VAGUE +26 26\n"
    assert refusal(ada.request("POST", "/reviews", content=gcg)) == (429, "rate_limited")
    assert ada.post("/analyses", POSITION | {"seconds": 0}).json()["status"] == "done"
    assert bo.post("/analyses", POSITION | {"seconds": 0.25}).status_code == 202


def test_a_games_review_is_made_once_and_outlives_the_bus_and_a_rename(server):
    game, players = started(server, rules="club", seed="stored review")
    play(game, players, turns=2)
    players[0].take(game, turn("resign", 2))

    def made():
        with server.redis("BUS") as bus:
            return float(bus.hget(keys.COUNTERS, "reviews_made") or 0)

    before = made()
    with Client(server.url) as client, ThreadPoolExecutor(6) as threads:
        review, *others = threads.map(client.coach.review, [game] * 6)
        assert others == [review] * 5
        assert wait_for(lambda: ask(server, FetchReview(review.id))[1], "its storing")["done"] == 2
        with server.redis("BUS") as bus:
            assert bus.delete(keys.review(review.id))
        players[0].request("PATCH", "/me", json={"name": "Renamed"}).raise_for_status()

        assert players[0].post(f"/games/{game}/review").json()["status"] == "done"
        assert client.coach.review(game) == review
    assert wait_for(lambda: made() - before, "the count") == 1


def test_only_a_public_game_gives_puzzles(server):
    """The second rack has BROWNIES. The private game comes first, or its puzzle would be there already."""
    games = {}
    with Client(server.url) as client, closing(sqlite3.connect(server.data / "records.sqlite")) as database:
        for private in (True, False):
            game, players = started(server, rules="club", seed="puzzle 87", private=private)
            players[0].take(game, turn("resign", play(game, players, turns=2)["turn"]))
            review, games[private] = client.coach.review(game), game
            wait_for(lambda id=review.id: ask(server, FetchReview(id))[1], "its storing")

        found = dict(database.execute("SELECT id, game FROM puzzles WHERE game IN (?, ?)", [*games.values()]))

        assert set(found.values()) == {games[False]}
        assert client.as_guest("Cy").coach.try_puzzle(min(found)).game == games[False]


def test_a_puzzle_keeps_its_answer_until_the_try_and_only_the_first_is_rated(server):
    ada, bo = guest(server), guest(server)
    shown = ada.get("/puzzles/next", language="fr", theme="bingo", common=True).json()
    with Client(server.url, ada.token) as adas, Client(server.url, bo.token) as bos:
        given_up = bos.coach.try_puzzle(shown["id"])
        answer, before_her_try = given_up.answer.tiles, ada.get(f"/puzzles/{shown['id']}").json()
        with pytest.raises(Refused, match=r"square_taken|tiles_not_on_rack"):
            adas.coach.try_puzzle(shown["id"], [answer[0], answer[0]])
        with pytest.raises(Refused, match="invalid_words"):
            adas.coach.try_puzzle(
                shown["id"],
                [Tile(at.row, at.col, t.letter, t.blank) for at, t in zip(answer, answer[::-1], strict=True)],
            )
        solved, again = adas.coach.try_puzzle(shown["id"], answer), bos.coach.try_puzzle(shown["id"], answer)
        signed(ada, "/accounts", new_name())

    assert set(shown) == {
        "id",
        "language",
        "lexicon",
        "board",
        "rack",
        "rating",
        "tried",
        "solved",
        "outcome",
    }
    assert (shown["outcome"], before_her_try["outcome"]) == (None, None)
    assert before_her_try["rating"] > shown["rating"]
    assert "bingo" in given_up.themes
    assert given_up.rating.after < 1500 < solved.rating.after
    assert (solved.solved, solved.rated, solved.score) == (True, True, given_up.answer.score)
    assert (again.solved, again.rated, again.rating.after) == (True, False, given_up.rating.after)
    exported = ada.get("/me/export").json()
    assert exported["puzzle_ratings"] == ada.get("/me/puzzles").json()["ratings"]
    assert [(each["tried"], each["solved"]) for each in exported["puzzle_ratings"]] == [(0, 0), (1, 1)]
    assert [each["puzzle"] for each in exported["puzzle_tries"]] == [shown["id"]]
    assert ada.get("/puzzles/daily").json()["id"] == Caller(server.url).get("/puzzles/daily").json()["id"]
