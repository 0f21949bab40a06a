"""Where a message goes that could not be read or handled, so that it blocks nothing."""

import asyncio

import msgspec
import structlog
from msgspec import Struct

from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.entries import StreamEntry, entries_of
from lettrine.streams.envelopes import encode

log = structlog.get_logger(__name__)

KEPT = 1000


class DeadLetter(Struct, frozen=True):
    stream: str
    cause: str
    body: bytes

    @property
    def is_request(self) -> bool:
        return self.stream.startswith(keys.requests(""))


def store_dead_letter(store: Client, stream: str, body: bytes, error: Exception) -> asyncio.Future[bytes]:
    """Keep the message for an operator. It may hold a rack, so the log gets only the error."""
    log.error("dead letter", stream=stream, exc_info=error)
    letter = DeadLetter(stream, f"{type(error).__name__}: {error}", body)
    kept = (keys.DEAD_LETTERS, "MAXLEN", KEPT) if letter.is_request else (keys.DEAD_WORK,)
    return store.call("XADD", *kept, "*", "m", encode(letter))


async def read_letters(store: Client) -> list[tuple[StreamEntry, DeadLetter]]:
    streams = (keys.DEAD_LETTERS, keys.DEAD_WORK)
    entries = [
        entry for each in streams for entry in entries_of(each, await store.call("XRANGE", each, "-", "+"))
    ]
    return [(entry, msgspec.json.decode(entry.body, type=DeadLetter)) for entry in entries]


async def resend(client: Client, letter: DeadLetter) -> None:
    await client.call("XADD", letter.stream, "*", "m", letter.body)
