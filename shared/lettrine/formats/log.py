"""The log: one JSON line an event, each holding the hash of the one before."""

import hashlib
import secrets

import msgspec
from msgspec import Struct

from lettrine.rules.events import Event

FORMAT = 1


class Link(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """What a line holds besides its event. `at` is in milliseconds since 1970."""

    format: int | None = None
    version: int
    at: int
    salt: str
    prev: str | None


class Line(Struct, frozen=True, gc=False):
    """`text` is the line as stored, without its end, and `hash` is the SHA-256 of those bytes."""

    text: bytes
    hash: str
    link: Link
    event: Event


_encode = msgspec.json.Encoder().encode
_decode_link = msgspec.json.Decoder(Link).decode
_decode_event = msgspec.json.Decoder(Event).decode


def write_line(event: Event, version: int, prev: str | None, at: int) -> Line:
    """Chain `event` to the line whose hash is `prev`.

    The salt keeps the hash, which everybody sees, from giving away a rack.
    """
    link = Link(
        format=None if prev else FORMAT, version=version, at=at, salt=secrets.token_hex(16), prev=prev
    )
    text = _encode(link)[:-1] + b"," + _encode(event)[1:]
    return Line(text, hashlib.sha256(text).hexdigest(), link, event)


def read_line(text: bytes) -> Line:
    """Raise ValueError if `text` is not a line of a log."""
    return Line(text, hashlib.sha256(text).hexdigest(), _decode_link(text), _decode_event(text))
