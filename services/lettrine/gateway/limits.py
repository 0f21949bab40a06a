"""Limits on size and rate. Rates are counted in Redis, so they hold across replicas."""

import ipaddress
import math
import time

from msgspec import Struct

from lettrine.rules.refusal import Refused
from lettrine.streams import keys
from lettrine.streams.client import Client, Script

MAX_BODY_BYTES = 16 * 1024
DAY = 24 * 3600

_COUNT = Script("""#!lua
local count = redis.call('INCR', KEYS[1])
redis.call('EXPIRE', KEYS[1], ARGV[1], 'NX')
return {count, redis.call('TTL', KEYS[1])}
""")


class Rate(Struct, frozen=True):
    name: str
    count: int
    seconds: int = 60


REQUESTS = Rate("requests", 6000)
"""By address, sockets included. A club's players may all share one."""
GUESTS = Rate("guests", 60)
"""By address."""
GAMES = Rate("games", 60)
"""By player."""
DAILY_GAMES = Rate("games today", 5000, seconds=DAY)
"""By address, as is the next. These stay in Redis, and a new player costs nothing to make."""
DAILY_CHAT = Rate("messages today", 10_000, seconds=DAY)
TICKETS = Rate("tickets", 60)
"""By player."""
UPLOADS = Rate("uploads", 30)
"""By address."""
REVIEWS = Rate("reviews", 10)
"""By player, or by address for a spectator."""
HINTS = Rate("hints", 60)
"""By player, as are the next two."""
CHALLENGES = Rate("challenges", 10)
CHAT = Rate("messages", 20)
SIGN_UPS = Rate("sign-ups", 30)
"""By address."""
ATTEMPTS = Rate("sign-ins", 60)
"""By address."""
GUESSES = Rate("wrong passwords", 10, seconds=900)
"""By name and address. The right password clears the count."""
STRANGERS_GUESSES = Rate("attempts on this name", 100, seconds=900)
"""By name, from all the addresses that its owner has not used."""
CHANGES = Rate("changes", 60)
"""By player: names and blocks."""
EXPORTS = Rate("exports", 5)
"""By player."""
BOT_GAMES = Rate("games with bots", 15)
"""By player."""
FRAMES = Rate("frames", 300, seconds=10)
"""By socket."""


class RateLimited(Refused):
    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__("rate_limited", detail)
        self.retry_after = retry_after


def _too_many(rate: Rate, seconds: float) -> RateLimited:
    wait = max(1, math.ceil(seconds))
    return RateLimited(f"Too many {rate.name}. Try again in {wait} s.", wait)


class Limits:
    def __init__(self, client: Client, enforced: bool) -> None:
        self._client = client
        self.enforced = enforced

    async def spend(self, rate: Rate, who: str) -> None:
        if self.enforced:
            count, seconds = await self._client.run(_COUNT, [keys.rate(rate.name, who)], rate.seconds)
            if count > rate.count:
                raise _too_many(rate, seconds)

    async def forgive(self, rate: Rate, who: str) -> None:
        await self._client.call("DEL", keys.rate(rate.name, who))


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
