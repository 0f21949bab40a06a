"""The last lines of each game's chat."""

import msgspec
from msgspec import Struct

from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.envelopes import encode

KEPT_LINES = 100
KEPT_SECONDS = 14 * 24 * 3600


class ChatLine(Struct, frozen=True):
    seat: int
    text: str
    at: int


async def add_line(store: Client, game: str, line: ChatLine) -> None:
    stored = store.call("RPUSH", keys.chat(game), encode(line))
    store.send("LTRIM", keys.chat(game), -KEPT_LINES, -1)
    store.send("EXPIRE", keys.chat(game), KEPT_SECONDS)
    await stored


async def read_lines(store: Client, game: str) -> list[ChatLine]:
    lines = await store.call("LRANGE", keys.chat(game), 0, -1)
    return [msgspec.json.decode(line, type=ChatLine) for line in lines]
