"""Players' names, which the gateway keeps in Redis so that live play needs no database."""

import asyncio
from collections.abc import Sequence

from lettrine.streams import keys
from lettrine.streams.client import Client


async def read_names(store: Client, players: Sequence[str]) -> dict[str, str]:
    """Return the names that Redis has, by id."""
    found = await asyncio.gather(*[store.call("GET", keys.name(player)) for player in players])
    return {player: name.decode() for player, name in zip(players, found, strict=True) if name}
