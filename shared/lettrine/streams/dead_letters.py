"""Where a message goes that could not be read or handled, so that it blocks nothing."""

import structlog
from msgspec import Struct

from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.envelopes import encode

log = structlog.get_logger(__name__)

KEPT = 1000


class DeadLetter(Struct, frozen=True):
    stream: str
    cause: str
    body: bytes


def bury(store: Client, stream: str, body: bytes, error: Exception) -> None:
    """Keep the message for an operator. It may hold a rack, so the log gets only the error."""
    log.error("dead letter", stream=stream, exc_info=error)
    letter = DeadLetter(stream, f"{type(error).__name__}: {error}", body)
    store.send("XADD", keys.DEAD_LETTERS, "MAXLEN", KEPT, "*", "m", encode(letter))
