"""Who a token stands for, and what each player is called. Tokens are stored only as hashes."""

import asyncio
import hashlib
import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from lettrine.messages.ids import new_id
from lettrine.messages.records import FindNames
from lettrine.messages.views import SeenEvent, SeenJoined, View
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client
from lettrine.streams.names import read_names

TOKEN_SECONDS = 400 * 24 * 3600
"""A token lasts this long after it was last used to create or join a game."""


class Identities:
    def __init__(self, store: Client, bus: Bus) -> None:
        self._bus = bus
        self._store = store

    async def new_guest(self, name: str) -> tuple[str, str]:
        """Return the guest's id and token."""
        player, token = new_id(), secrets.token_urlsafe(32)
        await asyncio.gather(
            self._store.call("SET", keys.name(player), name, "EX", TOKEN_SECONDS),
            self._store.call("SET", _key_of(token), player, "EX", TOKEN_SECONDS),
        )
        return player, token

    async def player_of(self, token: str) -> str | None:
        player: bytes | None = await self._store.call("GET", _key_of(token))
        return player.decode() if player else None

    def renew(self, player: str, token: str) -> None:
        self._store.send("EXPIRE", keys.name(player), TOKEN_SECONDS)
        self._store.send("EXPIRE", _key_of(token), TOKEN_SECONDS)

    async def names(self, players: Sequence[str]) -> list[str]:
        """The archive has the names that Redis has let go. A player known to neither goes by their id."""
        names = await read_names(self._store, players)
        if forgotten := [player for player in players if player not in names]:
            names |= await self._bus.ask("records", FindNames(forgotten), dict[str, str])
        return [names.get(player, player) for player in players]

    async def named_view(self, view: View) -> View:
        names = await self.names([player.id for player in view.players])
        players = tuple(replace(player, name=name) for player, name in zip(view.players, names, strict=True))
        return replace(view, players=players)

    async def named_events(self, events: Sequence[SeenEvent]) -> list[SeenEvent]:
        players = [event.player for event in events if isinstance(event, SeenJoined)]
        names = dict(zip(players, await self.names(players), strict=True))
        return [replace(e, name=names[e.player]) if isinstance(e, SeenJoined) else e for e in events]


def _key_of(token: str) -> str:
    return keys.token(hashlib.sha256(token.encode(errors="replace")).hexdigest())
