"""Who has a socket to a game. Presence names its gateway, so a dead gateway's players drop out."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress

import msgspec

from lettrine.errors import Unavailable
from lettrine.gateway.chat.announcements import PresenceChanged, announce
from lettrine.registration import Registration
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.envelopes import encode

ALIVE_SECONDS = 10
PRESENCE_SECONDS = 24 * 3600


class Presence:
    """`run` must be running. Only players who have a seat are announced, so a spectator disturbs nobody."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._own = bus.client_for(bus.name)
        self._sockets: Counter[tuple[str, str]] = Counter()
        self._seats: dict[tuple[str, str], int] = {}

    def attending(self, game: str, player: str | None) -> AbstractContextManager[None]:
        if player is None:
            return nullcontext()
        here = game, player
        self._sockets[here] += 1
        if self._sockets[here] == 1:
            self._record(game, player)
        return Registration(None, self._leave, game, player)

    def seated(self, game: str, player: str, seat: int) -> None:
        """A player who is `attending` has turned out to have a seat."""
        here = game, player
        if here in self._sockets and here not in self._seats:
            self._seats[here] = seat
            self._record_seat(PresenceChanged(game, player, seat))

    def players(self) -> Iterator[str]:
        """Yield those who have a socket to a game on this gateway, once for each game."""
        return (player for _, player in self._sockets)

    async def is_connected(self, game: str, player: str) -> bool:
        gateways = await self._bus.client_for(game).call("SMEMBERS", keys.present(game, player))
        return bool(
            gateways and await self._bus.client.call("EXISTS", *[keys.alive(g.decode()) for g in gateways])
        )

    def record_all_again(self) -> None:
        """The bus may have lost everything, or another gateway may have taken this one for dead."""
        self._bus.client.send("SET", keys.alive(self._bus.name), 1, "EX", ALIVE_SECONDS)
        for game, player in self._sockets:
            self._record(game, player)
        for (game, player), seat in self._seats.items():
            self._record_seat(PresenceChanged(game, player, seat))

    async def run(self) -> None:
        while True:
            with suppress(Unavailable):
                await self._bus.client.call("SET", keys.alive(self._bus.name), 1, "EX", ALIVE_SECONDS)
                if await self._bus.client.call("SADD", keys.GATEWAYS, self._bus.name):
                    self.record_all_again()
                for gateway in await self._bus.client.call("SMEMBERS", keys.GATEWAYS):
                    await self._announce_if_dead(gateway.decode())
            await asyncio.sleep(ALIVE_SECONDS / 5)

    async def _announce_if_dead(self, gateway: str) -> None:
        """Of all the gateways that notice, only the one that takes it off the list speaks for it."""
        call, its_own = self._bus.client.call, self._bus.client_for(gateway)
        if not await call("EXISTS", keys.alive(gateway)) and await call("SREM", keys.GATEWAYS, gateway):
            for left in await its_own.call("SMEMBERS", keys.seated_at(gateway)):
                announce(self._bus, msgspec.json.decode(left, type=PresenceChanged))
            await its_own.call("DEL", keys.seated_at(gateway))

    def _leave(self, game: str, player: str) -> None:
        here = game, player
        self._sockets[here] -= 1
        if not self._sockets[here]:
            del self._sockets[here]
            self._bus.client_for(game).send("SREM", keys.present(game, player), self._bus.name)
            if (seat := self._seats.pop(here, None)) is not None:
                left = PresenceChanged(game, player, seat)
                self._own.send("SREM", keys.seated_at(self._bus.name), encode(left))
                announce(self._bus, left)

    def _record_seat(self, came: PresenceChanged) -> None:
        self._own.send("SADD", keys.seated_at(self._bus.name), encode(came))
        announce(self._bus, came)

    def _record(self, game: str, player: str) -> None:
        self._bus.client_for(game).send("SADD", keys.present(game, player), self._bus.name)
        self._bus.client_for(game).send("EXPIRE", keys.present(game, player), PRESENCE_SECONDS)
