"""Who has a page open. Each gateway posts its own list on the bus, so that any can tell of all."""

import asyncio
from contextlib import suppress
from itertools import islice

import msgspec
from msgspec import Struct

from lettrine.errors import Unavailable
from lettrine.eventstore.hub import Hub
from lettrine.gateway.chat.presence import Presence
from lettrine.gateway.transport.capacity import Capacity
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.envelopes import encode

POST_SECONDS = 5
MOST_LISTED = 2000
"""For each gateway."""


class Connected(Struct, frozen=True):
    sockets: int
    players: list[str]


class Online:
    """`run` must be running."""

    def __init__(self, bus: Bus, hub: Hub, presence: Presence, capacity: Capacity) -> None:
        self._bus = bus
        self._hub = hub
        self._presence = presence
        self._capacity = capacity

    async def run(self) -> None:
        while True:
            with suppress(Unavailable):
                key = keys.online(self._bus.name)
                await self._bus.client.call("SET", key, encode(self._here()), "EX", 3 * POST_SECONDS)
            await asyncio.sleep(POST_SECONDS)

    async def everywhere(self) -> Connected:
        """The players are in the order of their ids."""
        call = self._bus.client.call
        others = {each.decode() for each in await call("SMEMBERS", keys.GATEWAYS)} - {self._bus.name}
        posted = await asyncio.gather(*[call("GET", keys.online(gateway)) for gateway in others])
        lists = [self._here(), *[msgspec.json.decode(each, type=Connected) for each in posted if each]]
        players = {player for each in lists for player in each.players}
        return Connected(sum(each.sockets for each in lists), sorted(players))

    def _here(self) -> Connected:
        players = {*islice(self._hub.players(), MOST_LISTED), *islice(self._presence.players(), MOST_LISTED)}
        return Connected(self._capacity.open, list(islice(players, MOST_LISTED)))
