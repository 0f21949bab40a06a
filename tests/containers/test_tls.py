"""The TLS overlay, on `localhost`, for which the proxy is its own authority."""

import ssl

import httpx
from websockets.sync.client import connect

from lettrine.streams import keys
from tests.containers.stack import TLS, Stack, redis, run_in
from tests.support.server import free_port

CLIENT = "198.51.100.7"
FORWARDED = f"192.0.2.1, {CLIENT}, 203.0.113.9"
"""What the client made up, the client, and the proxy that it came through."""


def test_the_site_is_served_over_tls_with_secure_cookies_and_sockets_and_limits_apply_to_the_real_client():
    port = free_port()
    site = f"localhost:{port}"
    variables = {
        "LETTRINE_SITE": "localhost",
        "LETTRINE_HTTPS": f"127.0.0.1:{port}",
        "LETTRINE_REPLICAS": "1",
        "LETTRINE_RATE_LIMITS": "on",
        # Docker's own, which stands between us and the proxy, and one with a public address.
        "LETTRINE_FRONT_PROXIES": "private_ranges 203.0.113.9",
    }

    with Stack(TLS, **variables) as stack:
        authority = run_in(stack.containers("proxy")[0], "cat", "/data/caddy/pki/authorities/local/root.crt")
        trust = ssl.create_default_context(cadata=authority)
        options = {"headers": {"Origin": f"https://{site}"}, "verify": trust, "trust_env": False}
        with httpx.Client(base_url=f"https://{site}/api/v1", **options) as http:
            signed_in = http.post("/guests", json={"name": "Ada"}, headers={"X-Forwarded-For": FORWARDED})
            game = http.post("/games", json={}).raise_for_status().json()["id"]
        with connect(f"wss://{site}/api/v1/games/{game}/live?after=0", ssl=trust, proxy=None) as socket:
            first = socket.recv(30)
        plain = httpx.get(stack.url, headers={"Host": "localhost"}, trust_env=False)
        counted = redis(stack.containers("bus")[0], "KEYS", keys.rate("guests", "*[0-9]"))

    assert counted == [keys.rate("guests", CLIENT)]
    assert "secure" in signed_in.headers["set-cookie"].lower()
    assert "game_created" in first
    assert plain.headers["location"] == "https://localhost/"
