"""Keeping streams short. An entry's id holds a date that may have stepped, so only their order is used."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Collection
from contextlib import suppress

from lettrine.errors import Unavailable
from lettrine.streams.client import Client, Script

LOOKS = 4
"""In an entry's life."""

# If the entry that was marked has gone, so have the older ones, or else the stream is a new one.
_TRIM = Script("""#!lua flags=allow-oom
if redis.call('XRANGE', KEYS[1], ARGV[1], ARGV[1])[1] then
  redis.call('XTRIM', KEYS[1], 'MINID', ARGV[1])
  redis.call('XDEL', KEYS[1], ARGV[1])
end
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
return last and last[1] or '0-0'
""")


async def keep_trimmed(client: Client, streams: Collection[str], seconds: float) -> None:
    """Remove the entries that were there `seconds` ago, for ever. `streams` may grow meanwhile."""
    marks: defaultdict[str, deque[bytes]] = defaultdict(lambda: deque([b"0-0"] * LOOKS, LOOKS))

    async def trim(stream: str) -> None:
        with suppress(Unavailable):
            marks[stream].append(await client.run(_TRIM, [stream], marks[stream][0]))

    while True:
        await asyncio.sleep(seconds / LOOKS)
        await asyncio.gather(*map(trim, streams))
