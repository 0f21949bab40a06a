"""Each partition's heartbeat, whose gaps are the time in which no turn could have been taken.

Gateways send beats the way that turns go, and the game service records one only once the dictionary,
scoring and the bag have answered. Deadlines are judged up to a time by which every turn
that had arrived has been dealt with.
"""

import asyncio
from importlib.resources import files

from msgspec import Struct

from lettrine.streams import keys
from lettrine.streams.client import Client, Script

GAP_MS = 2000
"""A longer silence is an outage."""
LIVE_HORIZON_MS = 4 * 3600 * 1000
DUE_AT_ONCE = 100

_BEAT = Script((files(__package__) / "pulse.lua").read_text())
# Redis refuses a script that does not promise to only read, whenever it would refuse a write.
_NOTHING = Script("#!lua\nreturn 0")


class _Known(Struct, frozen=True):
    """No other outage can have ended by `until`."""

    until: int
    outages: list[tuple[int, int]]


class Pulse:
    def __init__(self, store: Client) -> None:
        self._store = store
        self._known: dict[int, _Known] = {}

    async def beat(self, partition: int, at: int, settled: int) -> list[str]:
        """Record a beat, and return the games whose deadline is no later than `settled`."""
        names = (keys.heartbeat, keys.hourly_beat, keys.outages, keys.ticking, keys.deadlines)
        due = await self._store.run(
            _BEAT, [name(partition) for name in names], at, GAP_MS, LIVE_HORIZON_MS, DUE_AT_ONCE, settled
        )
        return [game.decode() for game in due]

    async def check(self, partition: int) -> None:
        """Raise Unavailable unless a beat could be recorded."""
        await self._store.run(_NOTHING, [keys.heartbeat(partition)])

    async def lost(self, game: str, since: int, until: int) -> int:
        """Return how much of the time from `since` to `until` fell in outages."""
        partition = keys.partition_of(game)
        known = self._known.get(partition)
        if known is None or until > known.until:
            known = await self._read(partition, until)
        lost = 0
        # A restored backup brings an outage of its own, which another can overlap.
        for start, end in sorted(known.outages):
            lost += max(0, min(end, until) - max(start, since))
            since = max(since, end)
        return lost

    async def _read(self, partition: int, now: int) -> _Known:
        last, listed = await asyncio.gather(
            self._store.call("GET", keys.heartbeat(partition)),
            self._store.call("LRANGE", keys.outages(partition), 0, -1),
        )
        outages = [(int(start), int(end)) for start, end in map(bytes.split, listed)]
        if last and now - int(last) > GAP_MS and not (outages and outages[-1][0] >= int(last)):
            # This outage is not over, so it is not remembered.
            return _Known(now, [*outages, (int(last), now)])
        self._known[partition] = _Known(int(last or now) + GAP_MS, outages)
        return self._known[partition]
