"""Device links, devices, recovery codes and operators' links."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor

from lettrine.client import Client
from lettrine.messages.codes import bare, code_hash
from lettrine.streams import keys
from tests.support.accounts import PASSWORD, account, lettrine, new_name, signed, try_password
from tests.support.api import Caller, guest, refusal, started, turn
from tests.support.operators import act, operator

FORBIDDEN, WRONG = (403, "forbidden"), (401, "unauthenticated")
FIREFOX = {"User-Agent": "Mozilla/5.0 (Android 14; Mobile; rv:130.0) Gecko/130.0 Firefox/130.0"}


def link_of(caller):
    return caller.post("/me/device-links").raise_for_status().json()["code"]


def try_code(server, code, headers=None):
    return Caller(server.url).request("POST", "/sessions", headers, json={"code": code})


def by_code(server, code, headers=None):
    made, caller = try_code(server, code, headers).raise_for_status().json(), Caller(server.url)
    caller.id, caller.name, caller.headers = (
        made["id"],
        made["name"],
        {"Authorization": f"Bearer {made['token']}"},
    )
    return caller


def set_password(caller, **body):
    return caller.request("PUT", "/me/password", json={"new": "a better one"} | body)


def test_a_link_carries_a_guest_to_one_more_device_once(server):
    game, (ada, _) = started(server)
    made = ada.post("/me/device-links").json()
    assert made["link"] == f"{server.url}/sign-in#code={made['code']}"
    assert len(made["qr"]) == len(made["qr"][0]) > 21

    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(lambda _: try_code(server, made["code"].lower()), range(4)))

    assert sorted(each.status_code for each in answers) == [201, 401, 401, 401]
    phone = by_code(server, link_of(ada))
    assert phone.view(game)["rack"] == ada.view(game)["rack"]
    assert phone.take(game, turn("skip", 0))["turn"] == 1
    with Client(server.url).sign_in_with_code(link_of(ada)) as program:
        assert program.token.startswith(ada.id)


def test_a_link_expires_and_ends_with_its_device_or_a_new_password(server):
    ada = account(server)
    other = signed(Caller(server.url), "/sessions", ada.name)
    late, orphan = link_of(ada), link_of(other)
    store = server.redis()
    store.zincrby(keys.device_links(ada.id), -10 * 60_000, code_hash(late))
    other.request("DELETE", "/sessions")
    assert refusal(try_code(server, late)) == refusal(try_code(server, orphan)) == WRONG

    outstanding = link_of(ada)
    assert refusal(set_password(by_code(server, link_of(ada)))) == FORBIDDEN
    set_password(ada, old=PASSWORD).raise_for_status()
    assert refusal(try_code(server, outstanding)) == WRONG


def test_devices_are_listed_and_signed_out(server):
    ada, stranger = guest(server), guest(server)
    phone = by_code(server, link_of(ada), FIREFOX)

    own, other = ada.get("/me/devices").json()["devices"]
    assert [(each["name"], each["current"]) for each in (own, other)] == [
        (None, True),
        ("Firefox, Android", False),
    ]
    stranger.request("DELETE", f"/me/devices/{other['id']}").raise_for_status()
    assert phone.get("/me").status_code == 200
    for _ in range(2):
        assert ada.request("DELETE", f"/me/devices/{other['id']}").status_code == 204
    assert refusal(phone.get("/me")) == WRONG
    assert [each["id"] for each in ada.get("/me/devices").json()["devices"]] == [own["id"]]


def test_a_recovery_code_gives_a_new_password_once_and_is_never_stored(server):
    ada = guest(server, new_name())
    made = ada.post("/accounts", {"password": PASSWORD}).raise_for_status().json()
    assert (made["id"], made["name"]) == (ada.id, ada.name)

    back = by_code(server, made["recovery_code"])
    assert refusal(try_code(server, made["recovery_code"])) == WRONG
    assert back.get("/me").json()["needs_password"]
    set_password(back).raise_for_status()
    assert refusal(set_password(back)) == FORBIDDEN
    assert try_password(server.url, ada.name, "a better one").status_code == 201
    assert back.get("/me/recovery-code").json() == {"expires_at": None}

    assert refusal(back.post("/me/recovery-code", {"password": PASSWORD})) == FORBIDDEN
    old, new = (back.post("/me/recovery-code", {"password": "a better one"}).json() for _ in range(2))
    assert back.get("/me/export").json()["recovery_code_expires_at"] == new["expires_at"]
    assert refusal(try_code(server, old["code"])) == WRONG
    codes = [made["recovery_code"], new["code"], link_of(back)]
    files = [*server.data.glob("redis/**/*.aof"), *server.data.glob("records.*"), server.log]
    kept = b"".join(file.read_bytes() for file in files).lower()
    assert code_hash(new["code"]).encode() in kept
    assert not any(form.encode() in kept for code in codes for form in (code.lower(), bare(code)))
    assert by_code(server, new["code"]).id == ada.id


def test_a_device_that_is_signed_out_while_it_sends_a_new_password_does_not_set_it(server):
    ada = account(server)
    other = by_code(server, ada.post("/me/recovery-code", {"password": PASSWORD}).json()["code"])
    body = b'{"new": "not the owner\'s"}'
    head = (
        "PUT /api/v1/me/password HTTP/1.1\r\nHost: here\r\n"
        f"Authorization: {other.headers['Authorization']}\r\n"
        f"Content-Length: {len(body)}\r\nExpect: 100-continue\r\n\r\n"
    )

    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as slow:
        slow.sendall(head.encode())
        # The server asks for the body once the guard has let the token through.
        assert b" 100 " in slow.recv(1000)
        ada.request("DELETE", f"/me/devices/{ada.get('/me/devices').json()['devices'][1]['id']}")
        slow.sendall(body)
        assert b" 403 " in slow.recv(1000)

    assert try_password(server.url, ada.name).status_code == 201


def test_an_operator_hands_out_a_link_by_command_or_from_the_pages(server):
    ada, lost, admin = account(server), guest(server, "Gus"), operator(server)

    said = lettrine("player", "reset-password", ada.name, "--link", "--data", server.data).stdout
    code = re.fullmatch(f"{server.url}/sign-in#code=(.+)", said.split()[-1])[1]
    assert ada.get("/me").status_code == 200
    set_password(by_code(server, code)).raise_for_status()
    assert refusal(try_code(server, code)) == refusal(ada.get("/me")) == WRONG

    assert by_code(server, act(admin, lost, "sign-in-link")["code"]).name == "Gus"
    before_a_ban = [act(admin, lost, "sign-in-link")["code"], link_of(lost)]
    act(admin, lost, "ban"), act(admin, lost, "unban")
    assert [refusal(try_code(server, each)) for each in before_a_ban] == [WRONG] * 2


def test_a_sign_in_takes_a_password_or_a_code(server):
    for body in ({}, {"name": "Ada"}, {"code": "B", "password": PASSWORD}, {"code": 7}, {"code": "B" * 201}):
        assert refusal(Caller(server.url).post("/sessions", body)) == (400, "invalid_request")
    for code in ("", "\0", "B" * 12, "é" * 20):
        assert refusal(try_code(server, code)) == WRONG


def test_wrong_codes_are_limited_and_right_ones_neither_count_nor_clear_the_count(limited_server):
    ada, here = guest(limited_server), {"X-Forwarded-For": "192.0.2.16"}
    for number in range(10):
        assert try_code(limited_server, link_of(ada), here).status_code == 201
        assert refusal(try_code(limited_server, "B" * (12, 20)[number % 2], here)) == WRONG

    code = link_of(ada)
    assert refusal(try_code(limited_server, code, here)) == (429, "rate_limited")
    assert try_code(limited_server, code).status_code == 201


def test_a_right_invitation_is_no_wrong_code_however_many_names_are_taken(limited_server):
    admin, here = operator(limited_server), {"X-Forwarded-For": "192.0.2.17"}
    code = admin.post("/operator/invitation-codes").json()["code"]

    def sign_up(name):
        body = {"name": name, "password": PASSWORD, "invitation": code}
        return Caller(limited_server.url).request("POST", "/accounts", here, json=body).status_code

    admin.request("PUT", "/operator/sign-ups", json={"mode": "invitation"}).raise_for_status()
    try:
        assert [sign_up(name) for name in [admin.name] * 10 + [new_name()]] == [409] * 10 + [201]
    finally:
        admin.request("PUT", "/operator/sign-ups", json={"mode": "open"}).raise_for_status()
