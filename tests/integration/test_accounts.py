"""Accounts, sign-ins and blocks, on each database."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from lettrine.messages.entrants import FetchEntrant, FindAccount
from tests.support.accounts import PASSWORD, account, ask, lettrine, new_name, signed, try_password, won
from tests.support.api import Caller, guest, refusal, turn
from tests.support.queue import enter, own_pool, ticket_of

FORBIDDEN, SIGNED_OUT, NOT_FOUND = (403, "forbidden"), (401, "unauthenticated"), (404, "not_found")


@pytest.fixture
def server(records_server):
    return records_server


def me(caller):
    return caller.get("/me").raise_for_status().json()["player"]


def closing_code(socket):
    while "version" in (frame := socket.read()):
        pass
    return frame["code"]


def test_a_guest_who_signs_up_keeps_their_id_and_games(server):
    ada, name = guest(server), new_name()
    before, game = ada.id, won(server, ada, guest(server), rated=False)
    server.wait_until_archived()

    as_guest = Caller(server.url).sharing(ada)
    signed(ada, "/accounts", name)
    assert refusal(as_guest.get("/me")) == SIGNED_OUT
    elsewhere = signed(Caller(server.url), "/sessions", name.upper())

    assert me(elsewhere) == {"id": before, "name": name, "account": True, "bot": False}
    assert elsewhere.view(game)["seat"] == 0
    assert [each["id"] for each in elsewhere.get(f"/players/{before}/games").json()["games"]] == [game]


def test_of_look_alikes_who_sign_up_at_once_one_gets_the_name(server):
    def sign_up(name):
        return Caller(server.url).post("/accounts", {"name": name, "password": PASSWORD})

    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(sign_up, ["Chloé", "CHLOE", "Сhlое", "Ch10e", "Ｃｈｌ\u200dｏｅ"]))

    assert [refusal(each) for each in answers if each.status_code != 201] == [(409, "name_taken")] * 4


def test_a_view_tells_a_guest_from_an_account_and_a_bot(server):
    real = account(server)
    double = guest(server, real.name)
    assert real.request("PATCH", "/me", json={"bot": True}).json()["player"]["bot"]
    game = won(server, real, double, rated=False)

    joins = [event for event in double.events(game) if event["type"] == "player_joined"]
    for shown in (double.view(game)["players"], joins):
        assert [each["name"] for each in shown] == [real.name] * 2
        assert [bool(each.get("account")) for each in shown] == [True, False]
        assert [bool(each.get("declared_bot")) for each in shown] == [True, False]
    assert refusal(real.request("PATCH", "/me", json={"bot": False})) == FORBIDDEN
    assert refusal(double.request("PATCH", "/me", json={"bot": True})) == FORBIDDEN


def test_only_a_guest_can_be_renamed(server):
    assert guest(server).request("PATCH", "/me", json={"name": "Di"}).json()["player"]["name"] == "Di"
    assert refusal(account(server).request("PATCH", "/me", json={"name": "Di"})) == FORBIDDEN


def test_a_wrong_password_and_an_unknown_name_answer_alike(server):
    wrong, unknown = (try_password(server.url, name, "a guess") for name in (account(server).name, "Nobody"))

    assert refusal(wrong) == SIGNED_OUT
    assert (unknown.status_code, unknown.content) == (wrong.status_code, wrong.content)


def test_no_password_or_token_is_stored_or_logged(server):
    ada = account(server)
    try_password(server.url, ada.name, PASSWORD + " battery")

    with server.redis("BUS") as bus:
        kept = repr(bus.xrange("requests:records")).encode()
    assert ada.id.encode() in kept
    files = [*server.data.glob("redis/**/*.aof"), *server.data.glob("records.*"), server.log]
    kept += b"".join(file.read_bytes() for file in files)
    assert PASSWORD.encode() not in kept
    assert ada.token.encode() not in kept


def test_signing_out_ends_one_token_and_its_socket(server):
    here = account(server)
    there, game = signed(Caller(server.url), "/sessions", here.name), here.create()
    with here.socket(game) as ended, there.socket(game) as kept:
        ended.read_to(1)
        assert here.request("DELETE", "/sessions").status_code == 204

        assert closing_code(ended) == "unauthenticated"
        assert kept.send(turn("skip", 0))["code"] != "unauthenticated"
    assert refusal(here.get("/me")) == SIGNED_OUT


def test_a_page_is_given_a_cookie_and_loses_it_on_signing_out(server):
    page = Caller(server.url)
    page.headers = {"Origin": server.url}
    cookie = page.post("/accounts", {"name": new_name(), "password": PASSWORD}).headers["set-cookie"]
    page.headers["Cookie"] = cookie.partition(";")[0]

    assert {"HttpOnly", "SameSite=lax"} <= set(cookie.split("; "))
    assert me(page)["account"]
    assert "Max-Age=0" in page.request("DELETE", "/sessions").headers["set-cookie"]
    assert me(page) is None


def test_a_new_password_ends_the_other_sign_ins(server):
    ada = account(server)
    thief = signed(Caller(server.url), "/sessions", ada.name)

    def change(old):
        return ada.request("PUT", "/me/password", json={"old": old, "new": "a better one"})

    assert refusal(change("a guess")) == FORBIDDEN
    with thief.socket(thief.create()) as socket:
        socket.read_to(1)
        assert change(PASSWORD).status_code == 204
        assert closing_code(socket) == "unauthenticated"
    assert refusal(thief.get("/me")) == refusal(try_password(server.url, ada.name)) == SIGNED_OUT
    assert try_password(server.url, ada.name, "a better one").json()["id"] == me(ada)["id"]


def test_deletion_frees_the_name_and_the_log_still_verifies(server):
    ada, bo = account(server), account(server)
    game, unfinished = won(server, ada, bo), bo.create()
    ada.join(unfinished), bo.join(unfinished)
    bo.request("PUT", f"/me/blocks/{ada.id}")
    server.wait_until_archived()

    for body in (None, {"password": "a guess"}):
        assert refusal(ada.request("DELETE", "/me", json=body)) == FORBIDDEN
    assert ada.request("DELETE", "/me", json={"password": PASSWORD}).status_code == 204
    assert bo.view(unfinished)["result"]["winners"] == [1]
    server.wait_until_archived()

    paths = [
        f"/games/{each}{part}" for each in (game, unfinished) for part in ("", "/events", "/log", "/gcg")
    ]
    paths += [f"/players/{bo.id}/games", "/me/export"]
    for _ in ("as Redis has it", "as the database has it"):
        for path in paths:
            text = bo.get(path).raise_for_status().text
            assert "Deleted player" in text
            assert ada.name not in text
        server.redis().delete(*server.redis().keys(f"player:{{{ada.id}}}:*") or ["none"])
    assert ada.id not in bo.get("/leaderboards/en", limit=100).text + bo.get("/me/blocks").text
    assert refusal(bo.get(f"/players/{ada.id}")) == NOT_FOUND
    assert refusal(try_password(server.url, ada.name)) == SIGNED_OUT
    assert account(server, ada.name).id != ada.id
    assert lettrine("audit", f"{server.url}/games/{game}").returncode == 0


def test_a_guest_is_deleted_with_no_password(server):
    ada = guest(server)

    assert ada.request("DELETE", "/me").status_code == 204
    assert refusal(ada.get("/me")) == SIGNED_OUT


def test_pairing_is_told_of_accounts_and_of_blocks_both_ways(server):
    ada, bo = account(server), guest(server)

    def entrant(player):
        return ask(server, FetchEntrant(player.id, "en"))[1]

    for _ in range(2):
        assert ada.request("PUT", f"/me/blocks/{bo.id}").status_code == 204
    assert ada.get("/me/blocks").json() == {"players": [me(bo)]}
    assert bo.get("/me/blocks").json() == {"players": []}
    assert entrant(ada) == {"account": True, "bot": False, "rating": 1500, "avoided": [bo.id], "gone": False}
    assert entrant(bo) == {"account": False, "bot": False, "rating": 1500, "avoided": [ada.id], "gone": False}
    assert ada.request("DELETE", f"/me/blocks/{bo.id}").status_code == 204
    assert entrant(bo)["avoided"] == []
    assert ask(server, FindAccount(ada.name.lower())) == ("answer", ada.id)
    assert ask(server, FindAccount("No\0body"))[1]["code"] == "not_found"


def test_an_operator_resets_a_password_bans_and_unbans(server):
    ada, bo = account(server), guest(server)

    password = lettrine("player", "reset-password", ada.name, "--data", server.data).stdout.split()[-1]
    assert refusal(ada.get("/me")) == refusal(try_password(server.url, ada.name)) == SIGNED_OUT
    ada = signed(Caller(server.url), "/sessions", ada.name, password)

    with bo.socket(bo.create()) as socket:
        for who in (ada.name, bo.id):
            assert lettrine("player", "ban", who, "--data", server.data).returncode == 0
        assert closing_code(socket) == "unauthenticated"
    assert refusal(ada.get("/me")) == refusal(bo.get("/me")) == SIGNED_OUT
    assert refusal(try_password(server.url, ada.name, password)) == FORBIDDEN

    assert lettrine("player", "unban", ada.id, **server.settings).returncode == 0
    assert try_password(server.url, ada.name, password).status_code == 201


def test_a_banned_player_leaves_the_queue(server):
    player, pool = guest(server), own_pool()
    enter(player, pool)
    assert ticket_of(server, player)["type"] == "waiting"

    assert lettrine("player", "ban", player.id, "--data", server.data).stderr == ""

    assert ticket_of(server, player)["type"] == "closed"


def test_bad_input_is_refused(server):
    ada, huge = account(server), "9" * 30
    mine = f"/players/{ada.id}"
    for status, method, path, body in [
        (400, "POST", "/accounts", {"name": "A\0B", "password": PASSWORD}),
        (400, "POST", "/accounts", {"name": "Ada", "password": "short"}),
        (400, "POST", "/sessions", {"name": "A\0B", "password": PASSWORD}),
        (400, "POST", "/sessions", {"name": "Ada", "password": "x" * 257}),
        (401, "POST", "/sessions", {"name": ada.name, "password": "\0"}),
        (409, "POST", "/guests", {"name": "Master bot"}),
        (400, "PATCH", "/me", {"account": True}),
        (400, "DELETE", "/me", {"password": 7}),
        (400, "PUT", f"/me/blocks/{ada.id}", None),
        (404, "PUT", "/me/blocks/bcdfghjkmnpqrs", None),
        (404, "DELETE", "/me/blocks/%00", None),
        (404, "GET", "/players/%00", None),
        (404, "GET", f"{mine}/ratings/%00", None),
        (400, "GET", f"{mine}/ratings/en?limit={huge}", None),
        (400, "GET", f"{mine}/games?before={huge}-b", None),
        (400, "GET", f"{mine}/games?before=1-%00", None),
        (400, "GET", f"{mine}/games?limit=0", None),
        (404, "GET", "/leaderboards/e%00", None),
        (400, "GET", f"/leaderboards/en?after={huge}", None),
        (404, "GET", "/games/bcdfghjkmnpqrs/ratings", None),
    ]:
        assert refusal(ada.request(method, path, json=body))[0] == status, (method, path, body)


def test_a_reserved_name_signs_in_like_any_unknown_one(server):
    assert refusal(try_password(server.url, "Expert bot")) == SIGNED_OUT


def test_a_deleted_player_leaves_the_queue(server):
    ada, clock = guest(server), {"base_seconds": 4321}
    ada.post("/queue", {"lexicon": "en", "clock": clock}).raise_for_status()
    ada.request("DELETE", "/me").raise_for_status()

    assert clock not in [pool["clock"] for pool in Caller(server.url).get("/pools").json()["pools"]]
