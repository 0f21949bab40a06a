"""What goes on around a game, outside its log: who is connected, and chat.

A change is only nudged to the game's sockets, whose pages then ask for what they may see.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec
from msgspec import Struct

from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client
from lettrine.streams.connection import Unavailable
from lettrine.streams.envelopes import encode
from lettrine.streams.follow import RETENTION_SECONDS, follow

ALIVE_SECONDS = 10
PRESENCE_SECONDS = 24 * 3600
CHAT_SECONDS = 14 * 24 * 3600
CHAT_LINES = 100


class ChatLine(Struct, frozen=True):
    seat: int
    text: str
    at: int


class Tables:
    """`run` must be running. Presence names its gateway, so a dead gateway's players drop out."""

    def __init__(self, store: Client, bus: Bus) -> None:
        self._store = store
        self._bus = bus
        self._here: Counter[tuple[str, str]] = Counter()

    def nudge(self, game: str) -> None:
        oldest = self._bus.now() - RETENTION_SECONDS * 1000
        self._bus.client.send("XADD", keys.NUDGES, "MINID", "~", oldest, "*", "m", game)

    @contextmanager
    def attending(self, game: str, player: str | None) -> Iterator[None]:
        if player is None:
            yield
            return
        self._here[game, player] += 1
        if self._here[game, player] == 1:
            self._announce(game, player)
        try:
            yield
        finally:
            self._here[game, player] -= 1
            if not self._here[game, player]:
                del self._here[game, player]
                self._bus.client.send("SREM", keys.present(game, player), self._bus.name)
                self.nudge(game)

    async def is_connected(self, game: str, player: str) -> bool:
        gateways = await self._bus.client.call("SMEMBERS", keys.present(game, player))
        return bool(
            gateways and await self._bus.client.call("EXISTS", *[keys.alive(g.decode()) for g in gateways])
        )

    async def say(self, game: str, seat: int, text: str) -> None:
        said = self._store.call("RPUSH", keys.chat(game), encode(ChatLine(seat, text, self._bus.now())))
        self._store.send("LTRIM", keys.chat(game), -CHAT_LINES, -1)
        self._store.send("EXPIRE", keys.chat(game), CHAT_SECONDS)
        await said
        self.nudge(game)

    async def chat(self, game: str) -> list[ChatLine]:
        lines = await self._store.call("LRANGE", keys.chat(game), 0, -1)
        return [msgspec.json.decode(line, type=ChatLine) for line in lines]

    async def run(self, nudged: Callable[[str], None]) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._stay_alive())
            await follow(
                self._bus.client, [keys.NUDGES], lambda e: nudged(e.body.decode()), self._announce_all
            )

    async def _stay_alive(self) -> None:
        while True:
            with suppress(Unavailable):
                await self._bus.client.call("SET", keys.alive(self._bus.name), 1, "EX", ALIVE_SECONDS)
            await asyncio.sleep(ALIVE_SECONDS / 5)

    def _announce(self, game: str, player: str) -> None:
        self._bus.client.send("SADD", keys.present(game, player), self._bus.name)
        self._bus.client.send("EXPIRE", keys.present(game, player), PRESENCE_SECONDS)
        self.nudge(game)

    def _announce_all(self, _streams: Sequence[str]) -> None:
        """The bus may have lost everything."""
        self._bus.client.send("SET", keys.alive(self._bus.name), 1, "EX", ALIVE_SECONDS)
        for game, player in self._here:
            self._announce(game, player)
