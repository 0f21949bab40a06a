"""The budget of the engine's time that each player has for analyses and reviews."""

import math

from lettrine.errors import Refused
from lettrine.streams.bus import Bus
from lettrine.streams.windows import count_in_window

WINDOW_SECONDS = 600
PLAYER_SECONDS = 120
"""Also for an address that sends no token."""
ADDRESS_SECONDS = 600
"""For all the players at one address, since a guest costs nothing to make."""


class EngineTime:
    def __init__(self, bus: Bus, enforced: bool) -> None:
        self._bus = bus
        self._enforced = enforced

    async def check(self, player: str | None, address: str) -> None:
        """Refuse if a budget is used up."""
        if wait := await self.spend(player, address, 0):
            detail = (
                f"You have had your {PLAYER_SECONDS} s of analysis, or your address its {ADDRESS_SECONDS} s, "
                f"for these {WINDOW_SECONDS // 60} minutes. Try again in {wait} s."
            )
            raise Refused("rate_limited", detail, retry_after=wait)

    async def spend(self, player: str | None, address: str, seconds: float) -> int:
        """Return how many seconds to wait before using more, which is 0 while some is left."""
        budgets = (
            ("analysis", player or address, PLAYER_SECONDS),
            ("analysis by address", address, ADDRESS_SECONDS),
        )
        wait = 0
        for name, who, most in budgets if self._enforced else ():
            used_ms, left = await count_in_window(self._bus, name, who, WINDOW_SECONDS, round(1000 * seconds))
            if used_ms >= 1000 * most:
                wait = max(wait, 1, math.ceil(left))
        return wait
