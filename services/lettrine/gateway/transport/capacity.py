"""How many sockets a gateway holds at once, so that it always has descriptors left for the rest."""

import resource
from collections import Counter

from lettrine.errors import Refused, Unavailable
from lettrine.registration import Registration

MAX_SOCKETS = 50_000
MAX_BY_ADDRESS = 2000


class Capacity:
    def __init__(self, enforced: bool) -> None:
        self._total = min(MAX_SOCKETS, resource.getrlimit(resource.RLIMIT_NOFILE)[0] * 3 // 4)
        self._by_address = min(MAX_BY_ADDRESS, self._total // 2) if enforced else self._total
        self._addresses: Counter[str] = Counter()
        self.open = 0

    def holding(self, address: str) -> Registration[None]:
        if self.open >= self._total:
            raise Unavailable("this gateway holds all the sockets that it can")
        if self._addresses[address] >= self._by_address:
            raise Refused(
                "rate_limited",
                "Too many sockets are open from your address. Close one first.",
                retry_after=10,
            )
        self.open += 1
        self._addresses[address] += 1
        return Registration(None, self._let_go, address)

    def _let_go(self, address: str) -> None:
        self.open -= 1
        self._addresses[address] -= 1
        if not self._addresses[address]:
            del self._addresses[address]
