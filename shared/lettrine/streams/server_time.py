"""The server's time: the date, as long as the date is steady. It never jumps back, and never stands still.

It is Redis's date plus a `lead`, which all processes read from one key. Between readings, each counts
on its own monotonic clock. One that finds that the date has stepped changes the lead by as much.
"""

import asyncio
from contextlib import suppress

import msgspec
import structlog
from msgspec import Struct

from lettrine.errors import Unavailable
from lettrine.streams import keys
from lettrine.streams.client import Client, Script
from lettrine.streams.envelopes import encode
from lettrine.streams.steady_clock import steady_seconds
from lettrine.streams.topology import RETRY_SECONDS

log = structlog.get_logger(__name__)

TOLERANCE_MS = 250
"""A smaller difference is drift, and is followed."""
CATCH_UP_AFTER_MS = 10 * 60_000
"""A step forward that has lasted this long was a correction, and is followed. That counts as an outage."""
LEAST_CATCH_UP_MS = 5000
"""A shorter jump might not be taken for an outage, and would be charged."""
READ_SECONDS = 1
SETTLING_MS = 3000
"""By then, the other processes have read a new lead, and its author has read any answer to it."""
STORED_TIME_EVERY = 30
"""Readings. A restore can bring later times to a server that is running."""

_REPLACE = Script("""#!lua flags=allow-oom
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[2])
return 1
""")


class Lead(Struct, frozen=True):
    """How far the server's time is ahead of the date, and since when by the server's time."""

    ms: int = 0
    since: int = 0


def corrected(lead: Lead, date: int, counted: int | None, stored: int, own: Lead | None = None) -> Lead:
    """Return the lead that keeps time steady, now that Redis's clock shows `date`.

    `counted` is the time by this process's own count, unless it has only just started. `stored` is the
    latest time that is in the store, and `own` the last lead that this process set.
    """
    told, reached = date + lead.ms, max(counted or 0, stored, lead.since)
    # It is our count that is behind if it has yet to reach the lead's last change, or if that undid ours.
    overruled = own is not None and own.ms < lead.ms and told - own.since < SETTLING_MS
    trusted = counted is not None and counted + TOLERANCE_MS >= reached and not overruled
    if told < reached - TOLERANCE_MS or (trusted and told > reached + TOLERANCE_MS):
        return Lead(reached - date if abs(reached - date) > TOLERANCE_MS else 0, reached)
    if lead.ms < -LEAST_CATCH_UP_MS and told - lead.since > CATCH_UP_AFTER_MS:
        return Lead(0, date)
    return lead


def began_on_a_step(first: Lead | None, lead: Lead, date: int, counted: int | None) -> bool:
    """Tell whether a new process took its time just after a step, before another had cancelled it.

    `first` is the lead that it began with. The date has then been steady, and yet the lead has changed.
    """
    if first is None or counted is None:
        return False
    return abs(date + first.ms - counted) <= TOLERANCE_MS < abs(lead.ms - first.ms)


async def stored_times(store: Client) -> list[int | None]:
    """Return the latest time in each part of the store, or None for a part that does not answer."""

    async def read(*command: str) -> int | None:
        try:
            return int(float(await store.call(*command) or 0))
        except Unavailable:
            return None

    latest = [read("ZSCORE", key, "at") for key in keys.LATEST_TIMES]
    return await asyncio.gather(*latest, *[read("GET", key) for key in keys.HEARTBEATS])


class ServerTime:
    """`run` must be running. The lead is kept on `bus`, and can be lost with it."""

    def __init__(self, bus: Client, store: Client) -> None:
        self._bus = bus
        self._store = store
        self._offset_ms = 0.0
        self._is_precise = False
        self._own_lead: Lead | None = None
        self._first_lead: Lead | None = None
        self._began_counting = 0.0
        self._readings_until_store = 0
        self.known = asyncio.Event()

    def now(self) -> int:
        """Return the time in milliseconds since 1970. Raise Unavailable until Redis has first answered."""
        if not self.known.is_set():
            raise Unavailable("Redis has not told the time yet")
        return int(_monotonic_ms() + self._offset_ms)

    async def run(self) -> None:
        while True:
            with suppress(Unavailable):
                await self._read()
            is_settled = self._is_precise and self._first_lead is None
            await asyncio.sleep(READ_SECONDS if is_settled else RETRY_SECONDS)

    async def _read(self) -> None:
        stored = await self._stored_time()
        asked = _monotonic_ms()
        text, date = await asyncio.gather(self._bus.call("GET", keys.CLOCK_LEAD), self._bus.now())
        answered = _monotonic_ms()
        # A slow answer cannot be told from a step. It is of use only to a process that has nothing better.
        is_prompt = answered - asked < TOLERANCE_MS / 2
        if self._is_precise and not is_prompt:
            return
        counted = int((asked + answered) / 2 + self._offset_ms) if self._is_precise else None
        lead = msgspec.json.decode(text, type=Lead) if text else Lead()
        if began_on_a_step(self._first_lead, lead, date, counted):
            counted = None
        if (better := corrected(lead, date, counted, stored, self._own_lead)) != lead:
            if not await self._bus.run(_REPLACE, [keys.CLOCK_LEAD], text or "", encode(better)):
                return
            self._own_lead = better
            _warn(better)
        if counted is None:
            self._first_lead, self._began_counting = better, answered
        elif answered - self._began_counting > SETTLING_MS:
            self._first_lead = None
        # Redis read its clock between the two of ours: move only as far as that proves.
        earliest, latest = date + better.ms - answered, date + better.ms + 1 - asked
        self._offset_ms = min(max(self._offset_ms, earliest), latest) if self.known.is_set() else earliest
        self._is_precise = is_prompt
        self.known.set()

    async def _stored_time(self) -> int:
        """One node of a cluster that is away must not keep a new process from serving the others' games."""
        if self.known.is_set() and self._readings_until_store:
            self._readings_until_store -= 1
            return 0
        found = await stored_times(self._store)
        if None not in found:
            self._readings_until_store = STORED_TIME_EVERY
        elif not self.known.is_set() and set(found) == {None}:
            raise Unavailable("the store does not answer")
        return max(each or 0 for each in found)


def _monotonic_ms() -> float:
    return steady_seconds() * 1000


def _warn(lead: Lead) -> None:
    if lead.ms:
        log.warning(
            "the date on Redis's machine has stepped, and games keep their own steady time",
            seconds_ahead_of_the_date=round(lead.ms / 1000, 1),
        )
    else:
        log.warning("games go by the date on Redis's machine again")
