"""Which node has a key. A Redis says for itself whether it is part of a cluster."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from redis.crc import key_slot

from lettrine.errors import Unavailable
from lettrine.streams.connection import Address, Connection

RETRY_SECONDS = 0.1
ASK_SECONDS = 1


class Topology:
    """`watch` must be running. The address None is the node of the URL."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._primaries: list[tuple[int, int, Address]] = []
        self._nodes: list[Address | None] = [None]
        self._refresh_wanted = asyncio.Event()
        self._known = asyncio.Event()

    @property
    def clustered(self) -> bool:
        return bool(self._primaries)

    def address_of(self, key: str) -> Address | None:
        slot = key_slot(key.encode())
        return next((address for first, last, address in self._primaries if first <= slot <= last), None)

    async def by_slot(self, keys: Sequence[str]) -> list[list[str]]:
        """Split `keys` into the fewest lists that one command can take."""
        await self._known.wait()
        groups: dict[int, list[str]] = {}
        for key in keys:
            groups.setdefault(key_slot(key.encode()) if self.clustered else 0, []).append(key)
        return list(groups.values())

    async def primaries(self) -> list[Address | None]:
        """Return the nodes that between them hold every key. Raise Unavailable if Redis does not say."""
        if not self._known.is_set() and not await self._learn():
            raise Unavailable("Redis does not answer")
        return list(dict.fromkeys([address for *_, address in self._primaries])) or [None]

    def refresh_soon(self) -> None:
        """A node has failed or redirected a command, so ask again."""
        self._refresh_wanted.set()

    async def watch(self) -> None:
        while True:
            self._refresh_wanted.clear()
            found = await self._learn()
            await asyncio.sleep(RETRY_SECONDS)
            if found:
                await self._refresh_wanted.wait()

    async def _learn(self) -> bool:
        for node in list(self._nodes):
            connection = Connection(self._url, node)
            try:
                with suppress(Unavailable, TimeoutError):
                    async with asyncio.timeout(ASK_SECONDS):
                        slots, state = await connection.exchange([("CLUSTER", "SLOTS"), ("CLUSTER", "INFO")])
                    if slots:
                        self._take(node, [] if isinstance(slots, Exception) else slots)
                        # A node that is cut off from the others does not know that it was replaced.
                        if isinstance(state, Exception) or b"cluster_state:fail" not in state:
                            return True
            finally:
                await connection.close()
        return False

    def _take(self, teller: Address | None, slots: list[Any]) -> None:
        def address(node: list[Any]) -> Address:
            # An empty host means the one that answered.
            return (node[0] or b"").decode() or (teller[0] if teller else ""), node[1]

        self._primaries = [(first, last, address(primary)) for first, last, primary, *_ in slots]
        others = [address(node) for _, _, *nodes in slots for node in nodes]
        self._nodes = list(dict.fromkeys([teller, *others, None]))
        self._known.set()
