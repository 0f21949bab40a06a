"""Telling the services that keep time that players can get through, which makes their clocks run."""

import asyncio
from itertools import count

from lettrine.gateway.monitoring.proxy import Proxy
from lettrine.messages.game import Heartbeat
from lettrine.messages.rooms import RoomHeartbeat
from lettrine.messages.tournaments import TournamentHeartbeat
from lettrine.streams.bus import Bus

INTERVAL_SECONDS = 0.5
PATIENCE_SECONDS = 1.5
BEATS_TO_A_TOURNAMENT_BEAT = 3
"""A tournament measures no outage, so it needs fewer."""


class HeartbeatSender:
    def __init__(self, bus: Bus, proxy: Proxy | None) -> None:
        self._bus = bus
        self._proxy = proxy
        self._let_in = proxy is None
        self._check: asyncio.Future[None] | None = None

    async def check(self) -> None:
        """Raise Unavailable unless a turn could be taken now. Simultaneous callers share a heartbeat."""
        if self._check is None or self._check.done():
            self._check = self._send()
        await asyncio.shield(self._check)

    async def run(self) -> None:
        for beat in count():
            self._let_in = self._proxy is None or await self._proxy.answers()
            if self._let_in:
                # Cancelled, since nothing hangs on the answer.
                self._send().cancel()
                self._bus.ask(RoomHeartbeat(), PATIENCE_SECONDS).cancel()
                if beat % BEATS_TO_A_TOURNAMENT_BEAT == 0:
                    self._bus.ask(TournamentHeartbeat(), PATIENCE_SECONDS).cancel()
            await asyncio.sleep(INTERVAL_SECONDS)

    def _send(self) -> asyncio.Future[None]:
        return self._bus.ask(Heartbeat(self._let_in), PATIENCE_SECONDS)
