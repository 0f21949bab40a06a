"""Tokens, which are stored only as hashes. Each starts with its player's id, so that all can end at once."""

import hashlib
import secrets
import time
from contextlib import suppress

from lettrine.errors import Refused, Unavailable
from lettrine.messages.ids import is_id
from lettrine.streams import keys
from lettrine.streams.client import Client, Script

TOKEN_SECONDS = 400 * 24 * 3600
"""A token lasts this long after it was last used to create, join or enter a game, or to try a puzzle."""
MAX_SIGN_INS = 50
KEPT_SIGN_OUTS = 1000
REVOCATION_SECONDS = 600
"""Far longer than a sign-in can take."""

_BEGIN = Script("""#!lua
if tonumber(redis.call('GET', KEYS[2]) or 0) > tonumber(ARGV[5]) then return 0 end
redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -ARGV[3])
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[4])
return 1
""")
_END_OTHERS = Script("""#!lua flags=allow-oom
if tonumber(ARGV[2]) > tonumber(redis.call('GET', KEYS[2]) or 0) then
  redis.call('SET', KEYS[2], ARGV[2], 'EX', ARGV[3])
end
for _, hash in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do
  if hash ~= ARGV[1] then redis.call('ZREM', KEYS[1], hash) end
end
""")


class Tokens:
    def __init__(self, store: Client) -> None:
        self._store = store

    async def begin(self, player: str, revocations: int) -> str:
        """Return a new token. Past the limit, it takes the place of the one unused for longest.

        `revocations` is the account's count as it was fetched. A ban or a new password that came while
        the password was being checked has raised it, and then there is no token.
        """
        token = f"{player}_{secrets.token_urlsafe(32)}"
        arguments = (_hash(token), _now(), MAX_SIGN_INS, TOKEN_SECONDS, revocations)
        if not await self._store.run(_BEGIN, _keys_of(player), *arguments):
            raise wrong_credentials()
        return token

    async def player_of(self, token: str) -> str | None:
        player = owner_named_in(token)
        used = await self._store.call("ZSCORE", keys.tokens(player), _hash(token)) if is_id(player) else None
        return player if used and _now() - float(used) < 1000 * TOKEN_SECONDS else None

    def renew(self, player: str, token: str) -> None:
        self._store.send("ZADD", keys.tokens(player), "XX", _now(), _hash(token))
        self._store.send("EXPIRE", keys.tokens(player), TOKEN_SECONDS)

    async def last_uses(self, player: str) -> list[int]:
        found = await self._store.call("ZRANGE", keys.tokens(player), 0, -1, "WITHSCORES")
        return [int(float(score)) for score in found[1::2]]

    async def end(self, token: str) -> None:
        await self._store.call("ZREM", keys.tokens(owner_named_in(token)), _hash(token))
        await self._announce(owner_named_in(token))

    async def end_all(self, player: str, revocations: int = 0, but: str = "") -> None:
        """Given the account's new count of `revocations`, this also stops the sign-ins under way."""
        await self._store.run(_END_OTHERS, _keys_of(player), _hash(but), revocations, REVOCATION_SECONDS)
        await self._announce(player)

    async def _announce(self, player: str) -> None:
        with suppress(Unavailable):
            await self._store.call("XADD", keys.SIGN_OUTS, "MAXLEN", "~", KEPT_SIGN_OUTS, "*", "m", player)


def owner_named_in(token: str) -> str:
    """Return whose token this says it is."""
    return token.partition("_")[0]


def wrong_credentials() -> Refused:
    return Refused("unauthenticated", "The name or the password is wrong.")


def _keys_of(player: str) -> tuple[str, str]:
    return keys.tokens(player), keys.revocations(player)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _now() -> int:
    return int(1000 * time.time())
