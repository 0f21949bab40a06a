"""How requests and replies travel: many to an entry, each decoded by itself."""

from typing import Literal

import msgspec
from msgspec import Raw, Struct

from lettrine.errors import About, Code

REQUEST_LIFE_MS = 5000
"""A request older than this is dropped unread: its sender has stopped waiting."""


class SentRequest(Struct, frozen=True, array_like=True, gc=False):
    number: int
    body: Raw
    trace: str = ""


class RequestBatch(Struct, frozen=True, gc=False):
    """`at` is when it was sent. A dead letter has none, and counts as new when it is sent again."""

    sender: str
    requests: list[SentRequest]
    at: int | None = None


class Reply(Struct, frozen=True, array_like=True, gc=False):
    number: int
    outcome: Literal["answer", "refused", "unavailable"]
    body: Raw


class Refusal(Struct, frozen=True):
    code: Code
    detail: str
    words: tuple[str, ...]
    retry_after: int = 1
    about: About | None = None


encode = msgspec.json.Encoder().encode
decode_requests = msgspec.json.Decoder(RequestBatch).decode
decode_replies = msgspec.json.Decoder(list[Reply]).decode
