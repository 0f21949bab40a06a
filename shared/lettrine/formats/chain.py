"""What the lines of every log have in common: each is JSON, and holds the hash of the one before."""

import hashlib
import secrets
from collections.abc import Callable
from typing import Generic, Self, TypeVar

import msgspec
from msgspec import Struct

FORMAT = 1

AnyEvent = TypeVar("AnyEvent")


class Link(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """What a line holds besides its event. `at` is in milliseconds since 1970."""

    format: int | None = None
    version: int
    at: int
    salt: str
    prev: str | None


_encode = msgspec.json.Encoder().encode
_decode_link = msgspec.json.Decoder(Link).decode


def hash_of(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()


class ChainedLine(Struct, Generic[AnyEvent], frozen=True, gc=False):
    """`text` is the line as stored, without its end, and `hash` is the SHA-256 of those bytes."""

    text: bytes
    hash: str
    link: Link
    event: AnyEvent

    @classmethod
    def write(cls, event: AnyEvent, version: int, prev: str | None, at: int) -> Self:
        """Chain `event` to the line whose hash is `prev`.

        The salt keeps the hash, which everybody sees, from giving away a secret.
        """
        salt = secrets.token_hex(16)
        link = Link(format=None if prev else FORMAT, version=version, at=at, salt=salt, prev=prev)
        text = _encode(link)[:-1] + b"," + _encode(event)[1:]
        return cls(text, hash_of(text), link, event)

    @classmethod
    def read(cls, text: bytes, decode_event: Callable[[bytes], AnyEvent]) -> Self:
        return cls(text, hash_of(text), _decode_link(text), decode_event(text))
