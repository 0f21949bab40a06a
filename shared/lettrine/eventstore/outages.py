"""Outages: the spans of time in which no command could have got through, and which nobody is charged for.

Gateways send heartbeats along the path that commands take. Each partition records the last one that
arrived, and a long gap between two is an outage.
"""

import asyncio
from collections.abc import Sequence
from importlib.resources import files

from msgspec import Struct

from lettrine.streams import keys
from lettrine.streams.client import Client, Script

GAP_MS = 2000
"""A longer silence is an outage."""
IDLE_GAP_MS = 2 * 3600 * 1000
"""The same, while no clock runs: a heartbeat is then recorded only once an hour."""
SHORT_CLOCK_MS = 4 * 3600 * 1000
"""A stream whose deadline is this near is given its time back as soon as an outage ends."""
DUE_AT_ONCE = 100

_HEARTBEAT = Script((files(__package__) / "heartbeat.lua").read_text())
# Redis refuses a script that does not promise to only read, whenever it would refuse a write.
_NOTHING = Script("#!lua\nreturn 0")

Outage = tuple[int, int]
"""Its start and its end."""


def time_lost(outages: Sequence[Outage], since: int, until: int) -> int:
    """Return how much of the time from `since` to `until` fell in outages."""
    lost = 0
    # A restored backup brings an outage of its own, which another can overlap.
    for start, end in sorted(outages):
        lost += max(0, min(end, until) - max(start, since))
        since = max(since, end)
    return lost


class _Known(Struct, frozen=True):
    """No other outage can have ended by `until`."""

    until: int
    outages: list[Outage]


class Outages:
    def __init__(self, named: keys.StreamKeys, store: Client) -> None:
        self._keys = named
        self._store = store
        self._known: dict[int, _Known] = {}

    async def record_heartbeat(self, partition: int, at: int, due_by: int) -> list[str]:
        """Record a heartbeat, and return the streams whose deadline is no later than `due_by`."""
        named = self._keys
        used = (
            named.heartbeat,
            named.hourly_heartbeat,
            named.outages,
            named.running_clocks,
            named.deadlines,
            keys.latest_time,
        )
        due = await self._store.run(
            _HEARTBEAT,
            [key(partition) for key in used],
            at,
            GAP_MS,
            SHORT_CLOCK_MS,
            DUE_AT_ONCE,
            due_by,
            IDLE_GAP_MS,
        )
        return [stream.decode() for stream in due]

    async def check_writable(self, partition: int) -> None:
        """Raise Unavailable unless a heartbeat could be recorded."""
        await self._store.run(_NOTHING, [self._keys.heartbeat(partition)])

    async def up_to(self, stream: str, now: int) -> list[Outage]:
        """Return the latest outages of the stream's partition, with any that is still going on."""
        partition = keys.partition_of(stream)
        known = self._known.get(partition)
        if known is not None and now <= known.until:
            return known.outages
        (last, hourly), listed = await asyncio.gather(
            self._store.call("MGET", self._keys.heartbeat(partition), self._keys.hourly_heartbeat(partition)),
            self._store.call("LRANGE", self._keys.outages(partition), 0, -1),
        )
        outages = [(int(start), int(end)) for start, end in map(bytes.split, listed)]
        heard, gap = (int(last), GAP_MS) if last else (int(hourly or now), IDLE_GAP_MS)
        if now - heard > gap and not (outages and outages[-1][0] >= heard):
            # This outage is not over, so it is not remembered.
            return [*outages, (heard, now)]
        self._known[partition] = _Known(int(last or now) + GAP_MS, outages)
        return outages
