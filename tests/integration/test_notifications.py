"""Web Push, from a turn to our own push service."""

import pytest

from lettrine.messages.notifications import ShowWait
from lettrine.streams import keys
from tests.support.accounts import account, ask, lettrine, new_name, signed
from tests.support.api import Caller, guest, refusal, started, turn
from tests.support.push_service import PushService, verified_claims
from tests.support.server import Server
from tests.support.tournament_api import Tournament
from tests.support.waiting import wait_for

ENDLESS = {"idle_rounds": 10}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as running:
        yield running


@pytest.fixture(scope="module")
def server(service, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), **service.variables) as running:
        yield running


def next_look(server, game, player):
    """Return in how many seconds the workers will look into this again, or None."""
    with server.redis() as store:
        at = store.zscore(keys.to_notify(keys.partition_of(game)), f"{game} {player.id}")
        return at and at / 1000 - store.time()[0]


def test_ten_quick_turns_give_one_message_which_holds_no_rack(server, service):
    game, (first, second) = started(server, rules=ENDLESS)
    mailbox, key = service.subscribe(first, "fr"), first.insist("GET", "/push-key").json()["key"]
    for number in range(10):
        (first, second)[number % 2].take(game, turn("skip", number))

    assert mailbox.wait_for(type="turn") == {
        "type": "turn",
        "game": game,
        "url": f"/games/{game}",
        "tag": f"game-{game}",
        "language": "fr",
        "title": "À vous de jouer",
        "body": f"Votre partie avec {second.name} vous attend.",
    }
    assert verified_claims(mailbox.posts[0][0]["Authorization"], key)["aud"] == service.origin
    # One more turn, long after the run, is held back for the rest of five minutes.
    wait_for(lambda: next_look(server, game, first) > 100, "the message to be done with")
    first.take(game, turn("skip", 10)), second.take(game, turn("skip", 11))
    assert 100 < wait_for(lambda: (left := next_look(server, game, first)) > 100 and left, "a look") <= 301
    assert len(mailbox.posts) == 1
    assert next_look(server, game, second) is None
    assert mailbox.path not in server.log.read_text()


def test_invitations_rounds_and_deadlines_are_told_but_nothing_to_one_who_looks(server, service):
    timed, (hurried, _) = started(server, clock={"base_seconds": 20})
    warnings = service.subscribe(hurried)
    ada, bo = account(server), account(server)
    mailbox = service.subscribe(ada)
    watched, (first, looking) = started(server)
    unneeded = service.subscribe(looking)

    with looking.socket(watched) as socket:
        socket.read_to(1)
        first.take(watched, turn("skip", 0))
        invited = bo.post("/challenges", {"name": ada.name}).json()["id"]
        Tournament(bo).join(ada, bo).do("/start")

        assert bo.name in mailbox.wait_for(type="invitation", game=invited)["body"]
        assert ada.view(mailbox.wait_for(type="round")["game"])["tournament"]
        assert warnings.wait_for(type="deadline", game=timed)["title"] == "Time is running out"
        assert next_look(server, watched, looking) > 10
    assert unneeded.posts == []


def test_a_gone_subscription_is_dropped_and_one_that_is_signed_out_gets_nothing(server, service):
    game, (first, phone) = started(server)
    tablet, laptop = (Caller(server.url) for _ in range(2))
    for device in (tablet, laptop):
        made = device.post("/sessions", {"code": phone.post("/me/device-links").json()["code"]}).json()
        device.headers = {"Authorization": f"Bearer {made['token']}"}
    gone, signed_out, kept = map(service.subscribe, (phone, tablet, laptop))
    gone.status = 410
    phone.request("DELETE", f"/me/devices/{tablet.get('/me/devices').json()['devices'][0]['id']}")

    first.take(game, turn("skip", 0))

    kept.wait_for(type="turn")
    wait_for(lambda: phone.get("/me/subscription").json()["endpoint"] is None, "the subscription to go")
    assert (len(gone.posts), signed_out.posts) == (1, [])
    assert [each["notifications"] for each in phone.get("/me/devices").json()["devices"]] == [False, True]


def test_a_subscription_follows_a_sign_up_is_exported_and_goes_with_its_player(server, service):
    ada = guest(server)
    endpoint = service.subscribe(ada).subscription["endpoint"]
    signed(ada, "/accounts", new_name())

    assert ada.get("/me/export").json()["subscriptions"] == [{"endpoint": endpoint, "language": "en"}]
    ada.request("DELETE", "/me", json={"password": "correct horse"}).raise_for_status()
    with server.redis() as store:
        assert {key.decode() for key in store.keys(f"player:{{{ada.id}}}:*")} == {
            keys.name(ada.id),
            keys.kind(ada.id),
        }
        assert store.zscore(keys.subscribers(0), ada.id) is None


def test_a_deadline_is_told_with_the_time_that_outages_give_back(server):
    game, (ada, _) = started(server, clock={"days_per_turn": 1})

    def wait():
        return ask(server, ShowWait(game, ada.id))[1]

    before = wait()
    with server.redis() as store:
        store.rpush(keys.GAMES.outages(keys.partition_of(game)), f"{before['since']} {before['since'] + 700}")

    wait_for(lambda: wait()["deadline"] >= before["deadline"] + 700, "the deadline to be put off")


def test_one_who_has_signed_out_does_not_stay_listed_for_ever(server, service):
    gone, newcomer = guest(server), guest(server)
    service.subscribe(gone)
    gone.request("DELETE", "/sessions").raise_for_status()

    with server.redis() as store:

        def is_cleared():
            service.subscribe(newcomer)
            return all(store.zscore(keys.subscribers(each), gone.id) is None for each in keys.PARTITIONS)

        wait_for(is_cleared, "a newcomer to clear the lists")
        assert store.zscore(keys.subscribers(0), newcomer.id) is not None


def test_only_https_at_an_allowed_service_is_taken(server, service):
    ada, good = guest(server), service.mailbox().subscription
    for change in (
        {"endpoint": good["endpoint"].replace("https", "http")},
        {"endpoint": f"{server.url.replace('http', 'https')}/health"},
        {"keys": good["keys"] | {"p256dh": "AAAA"}},
        {"language": "de"},
    ):
        assert refusal(ada.request("PUT", "/me/subscription", json=good | change)) == (400, "invalid_request")
    assert ada.get("/me/subscription").json() == {"endpoint": None, "language": None}


def test_a_backup_holds_the_key_and_the_subscriptions(server, service, tmp_path):
    game, (first, second) = started(server)
    mailbox, key = service.subscribe(second), second.insist("GET", "/push-key").json()["key"]
    assert lettrine("backup", tmp_path / "backup.zip", "--data", server.data).returncode == 0
    restored = Server(tmp_path, **service.variables)
    assert lettrine("restore", tmp_path / "backup.zip", "--data", restored.data).stderr == ""

    with restored:
        Caller(restored.url).sharing(first).take(game, turn("skip", 0))

        mailbox.wait_for(type="turn")
    assert verified_claims(mailbox.posts[0][0]["Authorization"], key)
