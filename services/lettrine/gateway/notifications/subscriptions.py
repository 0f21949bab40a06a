"""Each token's subscription, if it has one, and the appends' lists of who has any."""

import asyncio

import msgspec

from lettrine.errors import Refused
from lettrine.gateway.accounts.tokens import TOKEN_SECONDS, date_ms, owner_named_in, token_hash
from lettrine.messages.notifications import Subscription
from lettrine.streams import keys
from lettrine.streams.client import Client, Script
from lettrine.streams.envelopes import encode

MAX_SUBSCRIPTIONS = 10
CHECKED_AT_ONCE = 3

# One browser is never told twice, even if it has been given another token.
_PUT = Script(f"""#!lua
local tokens, subscriptions = unpack(KEYS)
local hash, now, endpoint, json = unpack(ARGV)
if not redis.call('ZSCORE', tokens, hash) then return 0 end
for _, member in ipairs(redis.call('ZRANGE', subscriptions, 0, -1)) do
  if string.sub(member, 1, 64) == hash or cjson.decode(string.sub(member, 66)).endpoint == endpoint then
    redis.call('ZREM', subscriptions, member)
  end
end
redis.call('ZREMRANGEBYRANK', subscriptions, 0, -{MAX_SUBSCRIPTIONS})
redis.call('ZADD', subscriptions, now, hash .. ' ' .. json)
redis.call('EXPIRE', subscriptions, {TOKEN_SECONDS})
return 1
""")

_decode = msgspec.json.Decoder(Subscription).decode


class Subscriptions:
    """The scripts that end a token also remove its subscription."""

    def __init__(self, store: Client) -> None:
        self._store = store

    async def of(self, player: str) -> dict[str, Subscription]:
        """Return them by the hash of their token."""
        return {member[:64].decode(): each for member, each in await self._stored(player)}

    async def put(self, token: str, subscription: Subscription) -> None:
        """Past the limit, it takes the place of the oldest."""
        player = owner_named_in(token)
        both = keys.tokens(player), keys.subscriptions(player)
        arguments = token_hash(token), date_ms(), subscription.endpoint, encode(subscription)
        if not await self._store.run(_PUT, both, *arguments):
            raise Refused("unauthenticated", "You have been signed out.")
        await self._list(player)
        # A token that ends or expires leaves its player listed, so each who comes clears a few such away.
        listed = await self._store.call("ZRANDMEMBER", keys.subscribers(0), CHECKED_AT_ONCE)
        await asyncio.gather(*[self.unlist_if_none(each.decode()) for each in listed])

    async def move(self, token: str, new_token: str) -> None:
        if subscription := (await self.of(owner_named_in(token))).get(token_hash(token)):
            await self.put(new_token, subscription)

    async def end(self, token: str) -> None:
        player, own = owner_named_in(token), token_hash(token).encode()
        await self._remove(player, [member for member, _ in await self._stored(player) if member[:64] == own])

    async def drop(self, player: str, endpoint: str) -> None:
        stored = await self._stored(player)
        await self._remove(player, [member for member, each in stored if each.endpoint == endpoint])

    async def unlist_if_none(self, player: str) -> None:
        """It looks again afterwards, in case the player has subscribed meanwhile."""
        if not await self._stored(player):
            await asyncio.gather(
                *[self._store.call("ZREM", keys.subscribers(each), player) for each in keys.PARTITIONS]
            )
            if await self._stored(player):
                await self._list(player)

    async def _list(self, player: str) -> None:
        await asyncio.gather(
            *[self._store.call("ZADD", keys.subscribers(each), 0, player) for each in keys.PARTITIONS]
        )

    async def _remove(self, player: str, members: list[bytes]) -> None:
        if members:
            await self._store.call("ZREM", keys.subscriptions(player), *members)
            await self.unlist_if_none(player)

    async def _stored(self, player: str) -> list[tuple[bytes, Subscription]]:
        members = await self._store.call("ZRANGE", keys.subscriptions(player), 0, -1)
        return [(member, _decode(member[65:])) for member in members]
