"""Which node has a key. A Redis says for itself whether it is part of a cluster."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Any
from weakref import WeakSet

from redis.crc import key_slot

from lettrine.errors import Unavailable
from lettrine.streams.connection import Address, Connection

RETRY_SECONDS = 0.1
ASK_SECONDS = 0.5
WATCH_SECONDS = 0.25
"""A primary that is frozen or cut off gives no sign, so a cluster is asked this often who has taken over."""


class Topology:
    """`watch` must be running. The address None is the node of the URL."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._primaries: list[tuple[int, int, Address]] = []
        self._nodes: list[Address | None] = [None]
        self._refresh_wanted = asyncio.Event()
        self._connections: WeakSet[Connection] = WeakSet()
        self.known = asyncio.Event()

    @property
    def clustered(self) -> bool:
        return bool(self._primaries)

    def address_of(self, key: str) -> Address | None:
        slot = key_slot(key.encode())
        return next((address for first, last, address in self._primaries if first <= slot <= last), None)

    def connection_to(
        self, primary: Address | None, unasked: Callable[[Any], bool] | None = None
    ) -> Connection:
        """Return a connection that is closed if its node is replaced, so that nobody waits for it in vain."""
        connection = Connection(self._url, primary, unasked)
        self._connections.add(connection)
        return connection

    async def by_slot(self, keys: Sequence[str]) -> list[list[str]]:
        """Split `keys` into the fewest lists that one command can take."""
        await self.known.wait()
        groups: dict[int, list[str]] = {}
        for key in keys:
            groups.setdefault(key_slot(key.encode()) if self.clustered else 0, []).append(key)
        return list(groups.values())

    async def primaries(self) -> list[Address | None]:
        """Return the nodes that between them hold every key. Raise Unavailable if Redis does not say."""
        if not self.known.is_set():
            with closing(Connection(self._url)) as teller:
                await self._learn_from(teller)
        if not self.known.is_set():
            raise Unavailable("Redis does not answer")
        return list(dict.fromkeys([address for *_, address in self._primaries])) or [None]

    def refresh_soon(self) -> None:
        """A node has failed or redirected a command, so ask again."""
        self._refresh_wanted.set()

    async def watch(self) -> None:
        while True:
            for node in list(self._nodes):
                with closing(Connection(self._url, node)) as teller:
                    while await self._learn_from(teller):
                        await self._until_next_look()
            await asyncio.sleep(RETRY_SECONDS)

    async def _until_next_look(self) -> None:
        await asyncio.sleep(RETRY_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(WATCH_SECONDS - RETRY_SECONDS if self.clustered else None):
                await self._refresh_wanted.wait()

    async def _learn_from(self, teller: Connection) -> bool:
        self._refresh_wanted.clear()
        try:
            async with asyncio.timeout(ASK_SECONDS if self.clustered else None):
                slots, state = await teller.exchange([("CLUSTER", "SLOTS"), ("CLUSTER", "INFO")])
        except (Unavailable, TimeoutError):
            return False
        # A node that is cut off from the others does not know that it was replaced.
        is_sure = isinstance(state, Exception) or b"cluster_state:fail" not in state
        if slots and (is_sure or not self.known.is_set()):
            self._take(teller.node, [] if isinstance(slots, Exception) else slots)
        return bool(slots) and is_sure

    def _take(self, teller: Address | None, slots: list[Any]) -> None:
        def address(node: list[Any]) -> Address:
            # An empty host means the one that answered.
            return (node[0] or b"").decode() or (teller[0] if teller else ""), node[1]

        self._primaries = [(first, last, address(primary)) for first, last, primary, *_ in slots]
        others = [address(node) for _, _, *nodes in slots for node in nodes]
        self._nodes = list(dict.fromkeys([teller, *others, None]))
        self.known.set()
        primaries = {primary for *_, primary in self._primaries}
        for connection in list(self._connections):
            connection.is_replaced = bool(connection.node and connection.node not in primaries)
            if connection.is_replaced:
                connection.close("another node has taken its place")
