"""One message, against our own push service."""

import time

import pytest

from lettrine.errors import Refused
from lettrine.gateway.notifications.browser_keys import check_keys
from lettrine.messages.notifications import Subscription, Wait
from lettrine.runtime.settings import Settings
from lettrine.workers import push_sending
from lettrine.workers.push_messages import message_of
from tests.support.push_service import PushService, from_base64, to_base64, verified_claims

KEY = to_base64(bytes(range(1, 33)))
MESSAGE = message_of("turn", "g", Wait("turn", ("a",), 0), ["{time}"], "fr", 0)


@pytest.fixture
def service(tmp_path, monkeypatch):
    with PushService(tmp_path) as running:
        monkeypatch.setenv("SSL_CERT_FILE", running.variables["SSL_CERT_FILE"])
        push_sending._trust.cache_clear()
        yield running
    push_sending._trust.cache_clear()


def send(service, mailbox, **settings):
    settings = Settings(**{"push_hosts": service.variables["LETTRINE_PUSH_HOSTS"]} | settings)
    subscription = Subscription(
        mailbox.subscription["endpoint"], **mailbox.subscription["keys"], language="fr"
    )
    return push_sending.send(settings, push_sending.Parcel(KEY, subscription, MESSAGE, 60)).outcome


def test_a_message_is_encrypted_for_the_browser_and_signed_for_the_service(service):
    mailbox = service.mailbox()

    assert send(service, mailbox, push_contact="https://example.test:8443/contact") == "sent"

    ((headers, _),) = mailbox.posts
    claims = verified_claims(headers["Authorization"], push_sending.public_key_of(KEY))
    assert (claims["aud"], claims["sub"]) == (service.origin, "https://example.test:8443/contact")
    assert headers["TTL"] == "60"
    assert mailbox.messages[0]["body"] == "Votre partie avec {time} vous attend."


def test_with_nothing_set_the_contact_is_at_a_public_name_and_the_signature_lasts_well_under_a_day(service):
    mailbox = service.mailbox()
    send(service, mailbox)

    claims = verified_claims(mailbox.posts[0][0]["Authorization"], push_sending.public_key_of(KEY))
    assert claims["sub"] == "mailto:operator@example.com"
    assert 3600 < claims["exp"] - time.time() < 23 * 3600


@pytest.mark.parametrize(
    ("status", "outcome"), [(404, "gone"), (410, "gone"), (429, "later"), (503, "later"), (403, "refused")]
)
def test_the_service_s_answer_decides_what_comes_next(service, status, outcome):
    mailbox = service.mailbox()
    mailbox.status = status

    assert send(service, mailbox) == outcome


def test_no_redirect_is_followed(service):
    mailbox, elsewhere = service.mailbox(), service.mailbox()
    mailbox.status, mailbox.location = 307, elsewhere.subscription["endpoint"]

    assert send(service, mailbox) == "refused"
    assert (len(mailbox.posts), elsewhere.posts) == (1, [])


def test_an_address_that_is_no_longer_allowed_gets_nothing(service):
    mailbox = service.mailbox()

    assert send(service, mailbox, push_hosts="") == "refused"
    assert mailbox.posts == []


def test_a_service_whose_certificate_is_not_trusted_gets_nothing(service, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    mailbox = service.mailbox()

    assert send(service, mailbox) == "later"
    assert mailbox.posts == []


def test_keys_that_could_not_encrypt_are_refused(service):
    keys = service.mailbox().subscription["keys"]
    point = from_base64(keys["p256dh"])
    check_keys(keys["p256dh"] + "=", keys["auth"] + "==")
    for name, wrong in [
        ("p256dh", to_base64(point[:-1] + bytes([point[-1] ^ 1]))),
        ("p256dh", to_base64(point[:33])),
        ("p256dh", ""),
        ("auth", keys["auth"][:-1]),
        ("auth", "é" * 22),
    ]:
        with pytest.raises(Refused, match=name):
            check_keys(**keys | {name: wrong})
