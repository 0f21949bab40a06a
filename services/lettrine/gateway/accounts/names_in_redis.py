"""Who each player is, which is kept in Redis so that live play needs no database."""

import asyncio
from collections.abc import Sequence
from typing import get_args

import msgspec

from lettrine.messages.accounts import Identity, Kind
from lettrine.messages.bots import bot_name, level_of
from lettrine.messages.moderation import Moderation
from lettrine.streams import keys
from lettrine.streams.client import Client, Script
from lettrine.streams.envelopes import encode

_KINDS: tuple[Kind, ...] = get_args(Kind)

_WRITE = Script("""#!lua
if tonumber(redis.call('GET', KEYS[2]) or 0) > tonumber(ARGV[2]) then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[3])
if ARGV[2] ~= '0' then redis.call('SET', KEYS[2], ARGV[2], 'EX', ARGV[3]) end
return 1
""")
# A ban may be the remedy for a full Redis.
_MODERATE = Script("""#!lua flags=allow-oom
local stored = redis.call('GET', KEYS[1])
if not stored or (cjson.decode(stored).version or 0) <= tonumber(ARGV[1]) then
  redis.call('SET', KEYS[1], ARGV[2])
end
""")

_decode_moderation = msgspec.json.Decoder(Moderation).decode


async def read_identities(store: Client, players: Sequence[str]) -> dict[str, Identity]:
    """Return those that Redis has, and the house bots', by id. A banned player has their real name."""
    found = await asyncio.gather(
        *[store.call("MGET", keys.name(each), keys.kind(each), keys.moderation(each)) for each in players]
    )
    return {
        player: _moderated(Identity(name.decode(), _KINDS[int(kind or 0)]), moderation)
        for player, (name, kind, moderation) in zip(players, found, strict=True)
        if name
    } | {player: Identity(bot_name(player), "house") for player in players if level_of(player)}


async def write_identity(store: Client, player: str, identity: Identity, seconds: int) -> bool:
    """Return False, and write nothing, if the player has become a later kind: a late write undoes none."""
    both = [keys.name(player), keys.kind(player)]
    return bool(await store.run(_WRITE, both, identity.name, _KINDS.index(identity.kind), seconds))


async def read_moderation(store: Client, player: str) -> Moderation:
    stored = await store.call("GET", keys.moderation(player))
    return _decode_moderation(stored) if stored else Moderation()


async def write_moderation(store: Client, player: str, moderation: Moderation) -> None:
    """It is kept apart from the name, so that no late sign-in can write over it."""
    await store.run(_MODERATE, [keys.moderation(player)], moderation.version, encode(moderation))


def _moderated(identity: Identity, stored: bytes | None) -> Identity:
    if stored is None:
        return identity
    moderation = _decode_moderation(stored)
    name = moderation.name if moderation.renames(identity) else None
    return Identity(name or identity.name, identity.kind, moderation.banned)
