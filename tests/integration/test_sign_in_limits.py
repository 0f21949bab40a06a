"""Guessing passwords, and what the operator's commands say of a mistake."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from lettrine.gateway.accounts.limits import GUESSES, STRANGERS_GUESSES
from lettrine.streams import keys
from tests.support.accounts import PASSWORD, account, lettrine, new_name, try_password
from tests.support.api import Caller, guest, refusal, turn


@pytest.fixture
def server(limited_server):
    return limited_server


def test_guesses_are_limited_across_gateways_and_the_owner_still_gets_in(server):
    urls, ada = [server.url, server.add_gateway()], account(server)

    def guess(number, name, address):
        return try_password(urls[number % 2], name, "a guess", address).status_code

    for name in (ada.name, "Nobody"):
        with ThreadPoolExecutor(4) as threads:
            tries = [threads.submit(guess, n, name, "192.0.2.1") for n in range(GUESSES.count + 3)]
        assert sorted(each.result() for each in tries) == [401] * GUESSES.count + [429] * 3
    assert refusal(try_password(urls[0], ada.name, address="192.0.2.1")) == (429, "rate_limited")
    assert try_password(urls[1], ada.name, address="192.0.2.2").status_code == 201

    # As if from many more addresses: each guess would cost the test a hash.
    counted = server.redis("BUS").incrby(keys.rate(STRANGERS_GUESSES.name, ada.id), 0)
    server.redis("BUS").incrby(
        keys.rate(STRANGERS_GUESSES.name, ada.id), STRANGERS_GUESSES.count - counted - 1
    )
    assert counted > GUESSES.count
    assert [guess(n, ada.name, f"198.51.100.{n}") for n in range(2)] == [401, 429]
    for address in ("127.0.0.1", "192.0.2.2"):
        assert try_password(urls[0], ada.name, address=address).status_code == 201


def test_an_account_plays_on_with_no_records_service(server):
    ada, bo = account(server), guest(server)
    with server.paused("records"):
        assert ada.get("/me").json()["player"]["account"]
        game = ada.create()
        ada.join(game), bo.join(game)
        assert ada.take(game, turn("resign", 0))["players"][0]["account"]


def test_an_operator_s_mistake_gets_one_line(server, tmp_path):
    nowhere = {"LETTRINE_REDIS_URL": f"unix://{tmp_path}/none", "LETTRINE_DATA": str(tmp_path)}
    nowhere["LETTRINE_DATABASE_URL"] = f"sqlite:///{server.data}/records.sqlite"
    for said, done in [
        ("No account is named", lettrine("player", "ban", "Nobody", "--data", server.data)),
        ("is a guest", lettrine("player", "reset-password", guest(server).id, "--data", server.data)),
        ("holds no database", lettrine("ratings", "rebuild", "--data", tmp_path)),
        ("Redis does not answer", lettrine("player", "ban", "Ada", **nowhere)),
    ]:
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
        assert said in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_club_of_thirty_signs_up_at_one_address_though_three_names_are_taken(server):
    names = [new_name() for _ in range(30)]

    def sign_up(name):
        return Caller(server.url).post("/accounts", {"name": name, "password": PASSWORD}).status_code

    assert list(map(sign_up, [*names[:27], *names[:3], *names[27:]])) == [201] * 27 + [409] * 3 + [201] * 3
