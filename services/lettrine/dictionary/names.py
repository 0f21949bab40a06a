"""The names of lexicons, read from a copy in Redis, so that games can be created while the database is away.

Whoever changes a name renews the copy before answering. In case they die first, an old copy is renewed too.
"""

import asyncio
import secrets
from contextlib import suppress

import msgspec
from msgspec import Struct

from lettrine.errors import Unavailable
from lettrine.lexicons.names import Naming
from lettrine.messages.stored_lexicons import FetchNames
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client, Script

OLD_MS = 60_000
TRIES = 10

_REPLACE_IF_UNCHANGED = Script("""#!lua flags=allow-oom
if (redis.call('HGET', KEYS[1], ARGV[1]) or '') ~= ARGV[2] then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
return 1""")


class _Copy(Struct, frozen=True):
    """`id` is random, so that no copy is ever mistaken for the one that it replaced."""

    id: str
    at: int
    namings: list[Naming]


_decode = msgspec.json.Decoder(_Copy).decode


class Names:
    def __init__(self, store: Client, bus: Bus) -> None:
        self._store = store
        self._bus = bus
        self._renewing: dict[str, asyncio.Task[None]] = {}

    async def of(self, club: str) -> list[Naming]:
        """Return a club's names or the server's, in order, those that were removed included."""
        if (stored := await self._stored(club)) is None:
            namings = await self._bus.ask(FetchNames(club))
            await self._replace(club, None, namings)
            return namings
        copy = _decode(stored)
        if abs(self._bus.now() - copy.at) > OLD_MS and club not in self._renewing:
            self._renewing[club] = asyncio.create_task(self._renew_if_possible(club))
        return copy.namings

    async def renew(self, club: str) -> list[Naming]:
        """The copy is read before the database, so a slow replica cannot put older names over newer."""
        for _ in range(TRIES):
            stored = await self._stored(club)
            namings = await self._bus.ask(FetchNames(club))
            if await self._replace(club, stored, namings):
                return namings
        raise Unavailable("the names of lexicons keep changing")

    async def _renew_if_possible(self, club: str) -> None:
        try:
            with suppress(Unavailable):
                await self.renew(club)
        finally:
            del self._renewing[club]

    async def _stored(self, club: str) -> bytes | None:
        stored: bytes | None = await self._store.call("HGET", keys.LEXICON_NAMES, club)
        return stored

    async def _replace(self, club: str, stored: bytes | None, namings: list[Naming]) -> bool:
        copy = msgspec.json.encode(_Copy(secrets.token_hex(8), self._bus.now(), namings))
        return bool(
            await self._store.run(_REPLACE_IF_UNCHANGED, [keys.LEXICON_NAMES], club, stored or b"", copy)
        )
