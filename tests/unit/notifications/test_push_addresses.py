"""The guard alone: nothing here opens a connection."""

import pytest

from lettrine.errors import Refused
from lettrine.messages.push_addresses import checked_push_origin


@pytest.mark.parametrize(
    ("origin", "path"),
    [
        ("https://fcm.googleapis.com", "/fcm/send/a:B-c_d"),
        ("https://updates.push.services.mozilla.com", "/wpush/v2/abc="),
        ("https://web.push.apple.com", "/Qabc"),
        ("https://wns2-par02p.notify.windows.com", "/w/?token=a%2Bb"),
    ],
)
def test_the_browsers_own_services_are_known(origin, path):
    assert checked_push_origin(origin + path, "") == checked_push_origin(f"{origin}:443{path}", "") == origin


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com",
        "https://fcm.googleapis.com:8443/a",
        "https://web.push.apple.com:8443/a",
        "https://fcm.googleapis.com./a",
        "https://fcm.googleapis.com.example.test/a",
        "https://fcm.googleapis.com@example.test/a",
        "https://example.test\\@fcm.googleapis.com/a",
        "https://example.test#.push.apple.com/a",
        "https://example.test/.push.apple.com",
        "https://notpush.apple.com/a",
        "https://fcm.googleapis.com/a\r\nHost: example.test",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/" + "a" * 2000,
        "https://127.0.0.1/a",
        "https://[::1]/a",
        "https:///a",
    ],
)
def test_anything_else_is_refused(endpoint):
    with pytest.raises(Refused):
        checked_push_origin(endpoint, "")


def test_the_operator_names_a_host_with_its_port():
    hosts = "Push.example.test, other.example.test:8443,third.example.test:443"
    for allowed in ("push.example.test", "other.example.test:8443", "third.example.test"):
        assert checked_push_origin(f"https://{allowed}/a", hosts) == f"https://{allowed}"
    for other in ("push.example.test:8443", "other.example.test", "a.push.example.test"):
        with pytest.raises(Refused, match=f"no notification to {other}"):
            checked_push_origin(f"https://{other}/a", hosts)
