"""Tokens, which are stored only as hashes. Each starts with its player's id, so that all can end at once."""

import hashlib
import secrets
import time
from contextlib import suppress

from lettrine.messages.ids import is_id
from lettrine.streams import keys
from lettrine.streams.client import Client, Script
from lettrine.streams.connection import Unavailable

TOKEN_SECONDS = 400 * 24 * 3600
"""A token lasts this long after it was last used to create or join a game."""
MAX_SIGN_INS = 50
KEPT_SIGN_OUTS = 1000

_BEGIN = Script("""#!lua
redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -ARGV[3])
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[4])
""")
_END_OTHERS = Script("""#!lua flags=allow-oom
for _, hash in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do
  if hash ~= ARGV[1] then redis.call('ZREM', KEYS[1], hash) end
end
""")


class SignIns:
    def __init__(self, store: Client) -> None:
        self._store = store

    async def begin(self, player: str) -> str:
        """Return a new token. Past the limit, it takes the place of the one unused for longest."""
        token = f"{player}_{secrets.token_urlsafe(32)}"
        await self._store.run(
            _BEGIN, [keys.tokens(player)], _hash(token), _now(), MAX_SIGN_INS, TOKEN_SECONDS
        )
        return token

    async def player_of(self, token: str) -> str | None:
        player = claimed(token)
        used = await self._store.call("ZSCORE", keys.tokens(player), _hash(token)) if is_id(player) else None
        return player if used and _now() - float(used) < 1000 * TOKEN_SECONDS else None

    def renew(self, player: str, token: str) -> None:
        self._store.send("ZADD", keys.tokens(player), "XX", _now(), _hash(token))
        self._store.send("EXPIRE", keys.tokens(player), TOKEN_SECONDS)

    async def last_uses(self, player: str) -> list[int]:
        found = await self._store.call("ZRANGE", keys.tokens(player), 0, -1, "WITHSCORES")
        return [int(float(score)) for score in found[1::2]]

    async def end(self, token: str) -> None:
        await self._store.call("ZREM", keys.tokens(claimed(token)), _hash(token))
        await self._announce(claimed(token))

    async def end_all(self, player: str, but: str = "") -> None:
        await self._store.run(_END_OTHERS, [keys.tokens(player)], _hash(but))
        await self._announce(player)

    async def _announce(self, player: str) -> None:
        with suppress(Unavailable):
            await self._store.call("XADD", keys.SIGN_OUTS, "MAXLEN", "~", KEPT_SIGN_OUTS, "*", "m", player)


def claimed(token: str) -> str:
    """Return whose token this says it is."""
    return token.partition("_")[0]


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _now() -> int:
    return int(1000 * time.time())
