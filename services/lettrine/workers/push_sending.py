"""Encrypting one message, and posting it to a push service.

The libraries are imported on first use, so that a server with no subscriber never holds them.
"""

import base64
import ssl
import time
from functools import cache
from typing import Any, Literal

import structlog
from msgspec import Struct

from lettrine.errors import Refused
from lettrine.messages.notifications import Subscription
from lettrine.messages.push_addresses import checked_push_origin
from lettrine.runtime.settings import Settings
from lettrine.streams.envelopes import encode
from lettrine.workers.push_messages import Message

log = structlog.get_logger(__name__)

PATIENCE_SECONDS = 5
NO_CONTACT = "mailto:operator@example.com"
"""Apple refuses a contact at a name that is not public, which the site's own may not be."""
SIGNATURE_SECONDS = 12 * 3600
"""Push services refuse over a day, so the library's whole day fails on a machine whose clock is ahead."""


class Parcel(Struct, frozen=True):
    """The push service keeps it for `seconds`, while the device is off."""

    private_key: str
    subscription: Subscription
    message: Message
    seconds: int


class Receipt(Struct, frozen=True):
    """A subscription that is `gone` will never work again. One that says `later` may."""

    outcome: Literal["sent", "gone", "later", "refused"]


def public_key_of(private_key: str) -> str:
    point = _vapid(private_key).public_key.public_numbers()
    return (
        base64.urlsafe_b64encode(b"\x04" + point.x.to_bytes(32) + point.y.to_bytes(32)).decode().rstrip("=")
    )


def send(settings: Settings, parcel: Parcel) -> Receipt:
    """Nothing here logs an endpoint, since whoever has one can wake its device."""
    import httpx

    try:
        origin = checked_push_origin(parcel.subscription.endpoint, settings.push_hosts)
    except Refused as refused:
        log.warning("a subscription's push service is no longer allowed", cause=refused.detail)
        return Receipt("refused")
    headers, body = _sealed(parcel, origin, settings.push_contact)
    # pywebpush would post with `requests`, which follows redirects and proxies, and reads any answer whole.
    client = httpx.Client(verify=_trust(), trust_env=False, follow_redirects=False, timeout=PATIENCE_SECONDS)
    try:
        with (
            client,
            client.stream("POST", parcel.subscription.endpoint, headers=headers, content=body) as sent,
        ):
            status = sent.status_code
    except httpx.TransportError as error:
        log.warning("a push service does not answer", service=origin, cause=repr(error))
        return Receipt("later")
    if status < 300:
        return Receipt("sent")
    if status in (404, 410):
        return Receipt("gone")
    log.warning("a push service did not take a message", service=origin, status=status)
    return Receipt("later" if status == 429 or status >= 500 else "refused")


def _sealed(parcel: Parcel, origin: str, contact: str | None) -> tuple[dict[str, str], bytes]:
    from pywebpush import WebPusher  # type: ignore[import-untyped]

    to = parcel.subscription
    pusher = WebPusher({"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}})
    claims = {"aud": origin, "sub": contact or NO_CONTACT, "exp": int(time.time()) + SIGNATURE_SECONDS}
    headers = _vapid(parcel.private_key).sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(parcel.seconds),
        "Urgency": "normal" if parcel.message.type == "invitation" else "high",
    }
    return headers, pusher.encode(encode(parcel.message), "aes128gcm")["body"]


def _vapid(private_key: str) -> Any:
    from pywebpush import Vapid

    vapid = Vapid.from_raw(private_key.encode())
    # Its own check of the contact refuses a URL that has a port or a path.
    vapid.conf["no-strict"] = True
    return vapid


@cache
def _trust() -> ssl.SSLContext:
    import httpx

    return httpx.create_ssl_context()
