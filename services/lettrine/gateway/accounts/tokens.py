"""Tokens, which are stored only as hashes. Each starts with its player's id, so that all can end at once."""

import asyncio
import hashlib
import secrets
import time
from contextlib import suppress

from lettrine.errors import Refused, Unavailable
from lettrine.messages.codes import DEVICE_LINK_MS, wrong_code
from lettrine.messages.ids import is_id
from lettrine.streams import keys
from lettrine.streams.client import Client, Script

TOKEN_SECONDS = 400 * 24 * 3600
"""A token lasts this long after it was last used to create, join or enter a game, or to try a puzzle."""
MAX_SIGN_INS = 50
KEPT_SIGN_OUTS = 1000
REVOCATION_SECONDS = 600
"""Far longer than a sign-in can take."""
MAX_DEVICE_LINKS = 10
DEVICE_ID_LENGTH = 16

# What belongs to a token is listed under its hash, and goes when the token does.
_WITH_KEYS = """
local tokens, revocations, devices, subscriptions, links, recovered = unpack(KEYS)
local function sweep()
  for _, key in ipairs({devices, subscriptions}) do
    for _, member in ipairs(redis.call('ZRANGE', key, 0, -1)) do
      if not redis.call('ZSCORE', tokens, string.sub(member, 1, 64)) then redis.call('ZREM', key, member) end
    end
  end
  local excused = redis.call('GET', recovered)
  if excused and not redis.call('ZSCORE', tokens, excused) then redis.call('DEL', recovered) end
end
"""
_BEGIN = Script(f"""#!lua{_WITH_KEYS}
local hash, now, device, counted, link, maker, server_time = unpack(ARGV)
if link ~= '' then
  local expires = tonumber(redis.call('ZSCORE', links, link) or 0)
  if expires <= tonumber(server_time) or not redis.call('ZSCORE', tokens, maker) then return 0 end
  redis.call('ZREM', links, link)
elseif tonumber(redis.call('GET', revocations) or 0) > tonumber(counted) then
  return 0
end
if redis.call('ZREMRANGEBYRANK', tokens, 0, -{MAX_SIGN_INS}) > 0 then sweep() end
redis.call('ZADD', tokens, now, hash)
redis.call('EXPIRE', tokens, {TOKEN_SECONDS})
if device ~= '' then
  redis.call('ZADD', devices, now, hash .. ' ' .. device)
  redis.call('EXPIRE', devices, {TOKEN_SECONDS})
end
return 1
""")
_END_ONE = Script(f"""#!lua flags=allow-oom{_WITH_KEYS}
for _, hash in ipairs(redis.call('ZRANGE', tokens, 0, -1)) do
  if string.sub(hash, 1, {DEVICE_ID_LENGTH}) == ARGV[1] then redis.call('ZREM', tokens, hash) end
end
sweep()
""")
_END_OTHERS = Script(f"""#!lua flags=allow-oom{_WITH_KEYS}
if tonumber(ARGV[2]) > tonumber(redis.call('GET', revocations) or 0) then
  redis.call('SET', revocations, ARGV[2], 'EX', ARGV[3])
end
for _, hash in ipairs(redis.call('ZRANGE', tokens, 0, -1)) do
  if hash ~= ARGV[1] then redis.call('ZREM', tokens, hash) end
end
redis.call('DEL', links)
sweep()
""")


class Tokens:
    def __init__(self, store: Client) -> None:
        self._store = store

    async def begin(self, player: str, revocations: int, device: str) -> str:
        """Return a new token. Past the limit, it takes the place of the one unused for longest.

        `revocations` is the account's count as it was fetched. A ban or a new password that came while
        the password was being checked has raised it, and then there is no token.
        """
        token = _new_token(player)
        arguments = (token_hash(token), date_ms(), device, revocations, "")
        if not await self._store.run(_BEGIN, _keys_of(player), *arguments):
            raise wrong_credentials()
        return token

    async def add_link(self, token: str, code_hash: str, expires_at: int) -> None:
        """Let a code give one more token to the owner of this one, for as long as this one lasts."""
        player, store = owner_named_in(token), self._store
        links, life = keys.device_links(player), 2 * DEVICE_LINK_MS
        await asyncio.gather(
            store.call("SET", keys.device_link(code_hash), f"{player} {token_hash(token)}", "PX", life),
            store.call("ZADD", links, expires_at, code_hash),
            store.call("ZREMRANGEBYRANK", links, 0, -MAX_DEVICE_LINKS - 1),
            store.call("PEXPIRE", links, life),
        )

    async def begin_by_link(self, code_hash: str, device: str, server_time: int) -> str:
        """Spend a device link, and return a new token."""
        if (found := await self._store.call("GET", keys.device_link(code_hash))) is None:
            raise wrong_code()
        player, maker = found.decode().split()
        token = _new_token(player)
        arguments = (token_hash(token), date_ms(), device, 0, code_hash, maker, server_time)
        if not await self._store.run(_BEGIN, _keys_of(player), *arguments):
            raise wrong_code()
        return token

    async def player_of(self, token: str) -> str | None:
        player = owner_named_in(token)
        used = (
            await self._store.call("ZSCORE", keys.tokens(player), token_hash(token))
            if is_id(player)
            else None
        )
        return player if used and date_ms() - float(used) < 1000 * TOKEN_SECONDS else None

    def renew(self, player: str, token: str) -> None:
        self._store.send("ZADD", keys.tokens(player), "XX", date_ms(), token_hash(token))
        for key in (keys.tokens, keys.subscriptions):
            self._store.send("EXPIRE", key(player), TOKEN_SECONDS)

    async def last_uses(self, player: str) -> list[int]:
        found = await self._store.call("ZRANGE", keys.tokens(player), 0, -1, "WITHSCORES")
        return [int(float(score)) for score in found[1::2]]

    async def end(self, token: str) -> None:
        await self.end_device(owner_named_in(token), token_hash(token)[:DEVICE_ID_LENGTH])

    async def end_device(self, player: str, device_id: str) -> None:
        await self._store.run(_END_ONE, _keys_of(player), device_id)
        await self._announce(player)

    async def end_all(self, player: str, revocations: int = 0, but: str = "") -> None:
        """Given the account's new count of `revocations`, this also stops the sign-ins under way."""
        await self._store.run(_END_OTHERS, _keys_of(player), token_hash(but), revocations, REVOCATION_SECONDS)
        await self._announce(player)

    async def _announce(self, player: str) -> None:
        with suppress(Unavailable):
            await self._store.call("XADD", keys.SIGN_OUTS, "MAXLEN", "~", KEPT_SIGN_OUTS, "*", "m", player)


def owner_named_in(token: str) -> str:
    """Return whose token this says it is."""
    return token.partition("_")[0]


def wrong_credentials() -> Refused:
    return Refused("unauthenticated", "The name or the password is wrong.")


def _keys_of(player: str) -> list[str]:
    named = (
        keys.tokens,
        keys.revocations,
        keys.devices,
        keys.subscriptions,
        keys.device_links,
        keys.recovered,
    )
    return [key(player) for key in named]


def _new_token(player: str) -> str:
    return f"{player}_{secrets.token_urlsafe(32)}"


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def date_ms() -> int:
    return int(1000 * time.time())
