"""Who each player is, which is kept in Redis so that live play needs no database."""

import asyncio
from collections.abc import Sequence
from typing import get_args

from lettrine.messages.accounts import Identity, Kind
from lettrine.messages.bots import bot_name, level_of
from lettrine.streams import keys
from lettrine.streams.client import Client, Script

_KINDS: tuple[Kind, ...] = get_args(Kind)

_WRITE = Script("""#!lua
if tonumber(redis.call('GET', KEYS[2]) or 0) > tonumber(ARGV[2]) then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[3])
if ARGV[2] ~= '0' then redis.call('SET', KEYS[2], ARGV[2], 'EX', ARGV[3]) end
return 1
""")


async def read_identities(store: Client, players: Sequence[str]) -> dict[str, Identity]:
    """Return those that Redis has, and the house bots', by id."""
    found = await asyncio.gather(*[store.call("MGET", keys.name(each), keys.kind(each)) for each in players])
    return {
        player: Identity(name.decode(), _KINDS[int(kind or 0)])
        for player, (name, kind) in zip(players, found, strict=True)
        if name
    } | {player: Identity(bot_name(player), "house") for player in players if level_of(player)}


async def write_identity(store: Client, player: str, identity: Identity, seconds: int) -> bool:
    """Return False, and write nothing, if the player has become a later kind: a late write undoes none."""
    both = [keys.name(player), keys.kind(player)]
    return bool(await store.run(_WRITE, both, identity.name, _KINDS.index(identity.kind), seconds))
