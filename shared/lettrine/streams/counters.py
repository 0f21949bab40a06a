"""Counts and timings. Each process adds its own to one hash, so any gateway can show the whole server's."""

import asyncio
from bisect import bisect_left
from collections import defaultdict
from typing import Literal

from lettrine.streams import keys
from lettrine.streams.client import Client

Count = Literal["games_audited", "audits_failed", "requests_unavailable", "reviews_made"]
Timing = Literal["turn_seconds", "queue_wait_seconds"]

BOUNDS: dict[Timing, tuple[float, ...]] = {
    "turn_seconds": (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5),
    "queue_wait_seconds": (0.5, 1, 2, 5, 10, 15, 20, 30, 60, 300),
}
FLUSH_SECONDS = 1


class Counters:
    """`run` must be running. A timing has a field for each bucket, by its number, and one for its sum."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._unsent: defaultdict[str, float] = defaultdict(float)

    def count(self, name: Count) -> None:
        self._unsent[name] += 1

    def time(self, name: Timing, seconds: float) -> None:
        self._unsent[f"{name}:{bisect_left(BOUNDS[name], seconds)}"] += 1
        self._unsent[f"{name}:sum"] += seconds

    async def totals(self) -> dict[str, float]:
        self._flush()
        found = await self._client.call("HGETALL", keys.COUNTERS)
        return {field.decode(): float(value) for field, value in zip(found[::2], found[1::2], strict=True)}

    async def run(self) -> None:
        while True:
            await asyncio.sleep(FLUSH_SECONDS)
            self._flush()

    def _flush(self) -> None:
        for field, amount in self._unsent.items():
            self._client.send("HINCRBYFLOAT", keys.COUNTERS, field, f"{amount:.6f}")
        self._unsent.clear()
