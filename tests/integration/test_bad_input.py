"""Bad input gets the contract's error, and changes nothing."""

from typing import get_args

import pytest

from lettrine.errors import Code
from lettrine.gateway.transport.problems import STATUSES
from tests.support.api import Caller, guest, refusal, started, turn


@pytest.fixture(scope="module")
def table(server):
    """A French game whose first player holds RATTXDE."""
    return started(server, 3, lexicon="fr", seed="noël")


def move(*tiles, **fields):
    return turn("move", 0, tiles=[{"row": r, "col": c, "letter": letter} for r, c, letter in tiles]) | fields


@pytest.mark.parametrize(
    ("sent", "status", "code"),
    [
        (move((7, 7, "Z"), (7, 8, "A")), 422, "tiles_not_on_rack"),
        (move(*[(7, col, "T") for col in range(15)]), 422, "tiles_not_on_rack"),
        (move((7, 14, "T"), (7, 15, "A")), 422, "off_board"),
        (move((-1, 7, "T"), (0, 7, "A")), 422, "off_board"),
        (move((7, 7, "T"), (7, 7, "A")), 422, "square_taken"),
        (move((7, 7, "T"), (8, 8, "A")), 422, "not_in_line"),
        (move((7, 7, "T"), (7, 9, "A")), 422, "gap"),
        (move((0, 0, "T"), (0, 1, "A")), 422, "centre_not_covered"),
        (move((7, 7, "A")), 422, "too_short"),
        (move((7, 7, "X"), (7, 8, "T")), 422, "invalid_words"),
        (turn("swap", 0, tiles="ZZ"), 422, "tiles_not_on_rack"),
        (turn("skip", 1), 409, "stale_turn"),
        (turn("skip", -1), 409, "stale_turn"),
        (move(), 400, "invalid_request"),
        (move((7, 7, "TA")), 400, "invalid_request"),
        (move((7, 7, "œ")), 400, "invalid_request"),
        (move((7, 7, "?")), 400, "invalid_request"),
        (move((7, 7, "")), 400, "invalid_request"),
        (move(("7", 7, "T"), (7, 8, "A")), 400, "invalid_request"),
        (move((7.5, 7, "T")), 400, "invalid_request"),
        (move((10**30, 7, "T")), 400, "invalid_request"),
        (move(tiles=[{"row": 7, "col": 7, "blank": True}]), 400, "invalid_request"),
        (turn("swap", 0, tiles=""), 400, "invalid_request"),
        (turn("swap", 0, tiles="A1"), 400, "invalid_request"),
        (turn("skip", True), 400, "invalid_request"),
        (turn("skip", 0, id=""), 400, "invalid_request"),
        (turn("skip", 0, id="x" * 201), 400, "invalid_request"),
        (turn("cheat", 0), 400, "invalid_request"),
        ({"type": "skip", "id": "a"}, 400, "invalid_request"),
        ({}, 400, "invalid_request"),
    ],
)
def test_a_bad_turn_is_refused_alike_over_http_and_the_socket(table, sent, status, code):
    game, (first, *_) = table
    before = first.view(game)

    assert refusal(first.send(game, sent)) == (status, code)
    with first.socket(game) as socket:
        answer = socket.send(sent)

    assert (answer["type"], answer["id"], answer["code"]) == ("refused", sent.get("id"), code)
    assert first.view(game) == before


def test_every_invalid_word_is_named(server):
    game, (first, second, _) = started(server, 3, lexicon="fr", seed="noël")
    first.take(game, move((7, 7, "T"), (7, 8, "A")))

    answer = second.send(game, move((8, 7, "P"), (8, 8, "M"), turn=1))

    assert answer.json()["words"] == ["PM", "TP", "AM"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"null",
        b"[]",
        b'"x"',
        b"\xff\xfe",
        b'{"name": "\xff"}',
        b'{"name": "\\ud800"}',
        b"[" * 9000,
    ],
)
@pytest.mark.parametrize("path", ["/guests", "/games", "/games/{}/turns"])
def test_a_body_that_is_not_the_expected_json_is_refused(table, path, body):
    game, (first, *_) = table
    assert refusal(first.request("POST", path.format(game), content=body)) == (400, "invalid_request")


def test_deep_nesting_in_an_ignored_field_is_refused(server):
    body = b'{"x": ' + b"[" * 7000 + b"]" * 7000 + b', "name": "Ada"}'
    assert refusal(Caller(server.url).request("POST", "/guests", content=body)) == (400, "invalid_request")


def test_a_body_past_the_limit_is_refused_with_or_without_its_length(server):
    caller = Caller(server.url)
    assert refusal(caller.post("/guests", {"name": "x" * 20_000})) == (413, "too_large")
    assert refusal(caller.request("POST", "/guests", content=iter([b" " * 9000] * 3))) == (413, "too_large")


@pytest.mark.parametrize(
    "name", ["", "   ", "x" * 33, "a\nb", "a\x00", "\u202eadA", "\u3164", "a" + "\u0301" * 9, 7]
)
def test_a_name_that_cannot_be_shown_is_refused(server, name):
    assert refusal(Caller(server.url).post("/guests", {"name": name})) == (400, "invalid_request")


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ({"lexicon": "klingon"}, "en, fr"),
        ({"lexicon": "../en"}, "lexicon"),
        ({"seats": 1}, "seats"),
        ({"seats": 5}, "seats"),
        ({"rules": "blitz"}, "rules"),
        ({"rules": {"idle_rounds": 0}}, "idle_rounds"),
        ({"rules": {"bonus": 50}}, "bonus"),
        ({"seed": 7}, "seed"),
        ({"seets": 3}, "seets"),
    ],
)
def test_a_bad_game_is_refused_with_its_cause(server, game, cause):
    answer = guest(server).post("/games", game)

    assert refusal(answer) == (400, "invalid_request")
    assert cause in answer.json()["detail"]


@pytest.mark.parametrize("nonce", ["a b", "é", "x" * 65, "a\n", 7])
def test_a_bad_nonce_takes_no_seat(server, nonce):
    ada = guest(server)
    game = ada.create()

    assert refusal(ada.post(f"/games/{game}/join", {"nonce": nonce})) == (400, "invalid_request")
    assert ada.view(game)["players"] == []


def test_turns_are_for_a_game_s_players_in_their_turn(server):
    ada, bo, stranger = guest(server), guest(server), guest(server)
    game = ada.create()
    ada.join(game)
    assert refusal(ada.send(game, turn("skip", 0))) == (409, "game_not_started")
    waiting = (bo, ada)[bo.join(game)["to_move"]]

    assert refusal(waiting.send(game, turn("skip", 0))) == (409, "not_your_turn")
    assert refusal(stranger.send(game, turn("resign", 0))) == (403, "not_a_player")
    assert refusal(Caller(server.url).send(game, turn("skip", 0))) == (401, "unauthenticated")
    assert refusal(stranger.post(f"/games/{game}/join")) == (409, "game_full")
    assert refusal(ada.post(f"/games/{game}/abort")) == (409, "game_in_progress")
    ada.take(game, turn("resign", 0))
    assert refusal(bo.send(game, turn("resign", 0))) == (409, "game_over")


@pytest.mark.parametrize("header", ["Bearer nope", "Bearer", "Basic YTpi", b"Bearer \xe9"])
def test_a_wrong_token_is_refused_even_where_none_is_needed(table, server, header):
    answer = Caller(server.url).request("GET", f"/games/{table[0]}", headers={"Authorization": header})
    assert refusal(answer) == (401, "unauthenticated")


@pytest.mark.parametrize(
    "path",
    ["/games/bcdfghjkmnpqrs", "/games/%7Bp1%7D", "/games/a%00b/events", "/lexicons/xx/words/a", "/nothing"],
)
def test_what_does_not_exist_is_not_found(server, path):
    assert refusal(Caller(server.url).get(path)) == (404, "not_found")


@pytest.mark.parametrize("query", ["/events?after=-1", "/events?after=x", "?version=0", f"?version={10**30}"])
def test_a_bad_query_is_refused(table, query):
    game, (first, *_) = table
    answer = first.request("GET", f"/games/{game}{query}")
    assert refusal(answer) == (400, "invalid_request")


def test_every_refusal_has_a_status():
    assert set(get_args(Code)) == set(STATUSES)
