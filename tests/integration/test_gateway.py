"""Cookies, origins, limits, lexicons and OpenAPI."""

import subprocess

import httpx
import pytest

from lettrine.gateway.accounts.limits import GUESTS
from lettrine.gateway.chat.limits import DAILY_MESSAGES
from lettrine.gateway.games.limits import DAILY_GAMES, GAMES, MAX_OPEN_GAMES
from lettrine.gateway.reviews.limits import REVIEWS
from lettrine.gateway.transport.rates import FRAMES
from lettrine.streams import keys
from tests.support.api import Caller, guest, refusal, started, turn
from tests.support.server import LETTRINE, environment
from tests.support.words import lexicon


@pytest.fixture
def limited(limited_server):
    return limited_server


@pytest.fixture
def browser(server):
    caller = Caller(server.url)
    cookie = caller.request("POST", "/guests", {"Origin": server.url}, json={"name": "Ada"}).headers[
        "set-cookie"
    ]
    assert "HttpOnly" in cookie
    caller.headers = {"Cookie": cookie.partition(";")[0], "Origin": server.url}
    return caller


def test_a_program_gets_no_cookie(server):
    assert "set-cookie" not in Caller(server.url).post("/guests", {"name": "Ada"}).headers


def test_a_cookie_signs_our_page_in(browser):
    assert browser.get("/me").json()["player"]["name"] == "Ada"


def test_an_outdated_cookie_makes_a_spectator(browser):
    browser.headers["Cookie"] += "x"
    assert browser.get("/me").json() == {"player": None}


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", "http://127.0.0.1:1", "http://["])
def test_another_site_cannot_use_the_cookie(browser, origin):
    game = browser.create()
    browser.headers["Origin"] = origin

    assert refusal(browser.post(f"/games/{game}/join")) == (403, "forbidden")
    with browser.socket(game) as socket:
        assert socket.read()["code"] == "forbidden"


def test_the_rate_of_guests_is_limited_across_gateways(limited):
    callers = [Caller(limited.url), Caller(limited.add_gateway())]
    club = {"X-Forwarded-For": "192.0.2.1"}

    answers = [
        callers[n % 2].request("POST", "/guests", club, json={"name": "Ada"}) for n in range(GUESTS.count + 1)
    ]

    assert {answer.status_code for answer in answers[:-1]} == {201}
    assert refusal(answers[-1]) == (429, "rate_limited")
    assert 1 <= int(answers[-1].headers["Retry-After"]) <= 60
    assert callers[0].post("/guests", {"name": "Bo"}).status_code == 201


def test_new_players_do_not_renew_an_addresses_games_and_chat(limited):
    game, _ = started(limited)
    ada, club = guest(limited), {"X-Forwarded-For": "192.0.2.2"}
    for rate, path, body in (
        (DAILY_GAMES, "/games", {}),
        (DAILY_MESSAGES, f"/games/{game}/chat", {"text": "hi"}),
    ):
        limited.redis("BUS").set(keys.rate(rate.name, "192.0.2.2"), rate.count)
        assert refusal(ada.request("POST", path, club, json=body)) == (429, "rate_limited")


def test_only_new_reviews_count_against_a_player(limited):
    ada = guest(limited)

    def review(number):
        return ada.request("POST", "/reviews", content=f"#title {number}\n>a: EJKORVV 8D JOKER +48 48\n")

    assert {review(number).status_code for number in range(REVIEWS.count)} == {202}
    assert refusal(review("one more")) == (429, "rate_limited")
    assert review(REVIEWS.count - 1).status_code == 202


def test_the_frames_of_a_socket_are_limited(limited):
    game, (first, _) = started(limited)
    with first.socket(game) as socket:
        codes = [socket.send("{}")["code"] for _ in range(FRAMES.count + 1)]

    assert codes == ["invalid_request"] * FRAMES.count + ["rate_limited"]


def test_a_player_with_too_many_open_games_must_end_one(limited):
    ada, bus, games = guest(limited), limited.redis("BUS"), []
    for _ in range(MAX_OPEN_GAMES):
        games.append(ada.create())
        bus.delete(keys.rate(GAMES.name, ada.id))

    assert refusal(ada.post("/games", {})) == (429, "rate_limited")
    assert ada.join(games[0])["seat"] == 0
    ada.post(f"/games/{games[1]}/abort")
    assert ada.post("/games", {}).status_code == 201


@pytest.mark.parametrize(
    ("path", "checked"),
    [
        ("fr/words/cœur", {"word": "COEUR", "valid": True}),
        ("en/words/Quiz", {"word": "QUIZ", "valid": True}),
        ("en/words/coeurz", {"word": "COEURZ", "valid": False}),
        ("en/words/AA%0AAAH", {"word": "AA\nAAH", "valid": False}),
    ],
)
def test_a_word_can_be_checked(server, path, checked):
    assert Caller(server.url).get(f"/lexicons/{path}").json().items() >= checked.items()


def test_the_two_letter_words_are_listed(server):
    listed = Caller(server.url).get("/lexicons/fr/two-letter-words").json()["words"]
    assert listed == [word for word in lexicon("fr") if len(word) == 2]


def test_an_added_lexicon_is_used_at_once_and_its_games_keep_it(server, tmp_path):
    def add(words):
        (tmp_path / "words.txt").write_text(words)
        command = [LETTRINE, "lexicon", "add", "family", tmp_path / "words.txt", "--language", "fr"]
        subprocess.run([*command, "--data", server.data], env=environment(), check=True, capture_output=True)

    add("xt\n")
    old, (old_player, *_) = started(server, 3, lexicon="family", seed="noël")
    add("ta\n")
    new, (new_player, *_) = started(server, 3, lexicon="family", seed="noël")
    move = turn("move", 0, tiles=[{"row": 7, "col": 7, "letter": "X"}, {"row": 7, "col": 8, "letter": "T"}])

    assert {"en", "fr", "family"} <= {each["name"] for each in old_player.get("/lexicons").json()["lexicons"]}
    assert old_player.take(old, move)["board"][7] == ".......XT......"
    assert refusal(new_player.send(new, move)) == (422, "invalid_words")


def test_openapi_describes_turns_views_and_problems(server):
    schema = httpx.get(f"{server.url}/schema/openapi.json", trust_env=False).json()

    operation, shapes = schema["paths"]["/api/v1/games/{id}/turns"]["post"], schema["components"]["schemas"]
    assert len(operation["requestBody"]["content"]["application/json"]["schema"]["oneOf"]) == 5
    assert "application/problem+json" in operation["responses"]["422"]["content"]
    assert shapes["MoveTurn"]["properties"]["type"]["const"] == "move"
    assert {"board", "rack", "commitment"} <= set(shapes["View"]["required"])
