"""Players' names, which the gateway keeps in Redis so that live play needs no database."""

import asyncio
from collections.abc import Sequence

from lettrine.messages.bots import bot_name, level_of
from lettrine.streams import keys
from lettrine.streams.client import Client


async def read_names(store: Client, players: Sequence[str]) -> dict[str, str]:
    """Return the names that Redis has, and the house bots', by id."""
    found = await asyncio.gather(*[store.call("GET", keys.name(player)) for player in players])
    names = {player: name.decode() for player, name in zip(players, found, strict=True) if name}
    return names | {player: bot_name(player) for player in players if level_of(player)}
