"""Counting rates, in Redis so that they hold across replicas. Each feature's `limits.py` has its own."""

import ipaddress
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from msgspec import Struct

from lettrine.errors import Refused, Unavailable
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.windows import count_in_window

DAY = 24 * 3600


class Rate(Struct, frozen=True):
    name: str
    count: int
    seconds: int = 60


REQUESTS = Rate("requests", 6000)
"""By address, sockets included. A club's players may all share one."""
FRAMES = Rate("frames", 300, seconds=10)
"""By socket."""


def _too_many(rate: Rate, seconds: float) -> Refused:
    wait = max(1, math.ceil(seconds))
    return Refused("rate_limited", f"Too many {rate.name}. Try again in {wait} s.", retry_after=wait)


class Rates:
    def __init__(self, bus: Bus, enforced: bool) -> None:
        self._bus = bus
        self.enforced = enforced

    async def spend(self, rate: Rate, who: str) -> None:
        if self.enforced:
            count, left = await count_in_window(self._bus, rate.name, who, rate.seconds)
            if count > rate.count:
                raise _too_many(rate, left)

    @asynccontextmanager
    async def spent_if_wrong(self, rate: Rate, who: str) -> AsyncIterator[None]:
        """Count a guess first, so that many at once gain nothing. Give it back unless it is turned away."""
        await self.spend(rate, who)
        is_wrong = False
        try:
            yield
        except Refused as refused:
            is_wrong = refused.code in ("unauthenticated", "forbidden")
            raise
        finally:
            if self.enforced and not is_wrong:
                with suppress(Unavailable):
                    await count_in_window(self._bus, rate.name, who, rate.seconds, -1)

    async def forgive(self, rate: Rate, who: str) -> None:
        await self._bus.client_for(who).call("DEL", keys.rate(rate.name, who))


class Allowance:
    """A rate that one socket counts for itself, to spare its turns a trip to Redis."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._count = 0
        self._until = 0.0

    def spend(self) -> None:
        now = time.monotonic()
        if now >= self._until:
            self._count, self._until = 0, now + self._rate.seconds
        self._count += 1
        if self._count > self._rate.count:
            raise _too_many(self._rate, self._until - now)


def network_of(host: str) -> str:
    """Return what counts as one address: an IPv6 subscriber has a whole /64."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
    return host
