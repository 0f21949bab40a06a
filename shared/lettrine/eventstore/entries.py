"""What a crowd stores beside a log, each under their own name, so that they never race with each other.

An entry is stored only while the log still ends where its writer saw it end. So once an event has been
appended, the entries that were decided before it are complete, and a second event can record them.
"""

from collections.abc import Mapping, Sequence
from importlib.resources import files

from lettrine.errors import Conflict
from lettrine.eventstore.kind import History
from lettrine.streams.client import Client, Script
from lettrine.streams.keys import StreamKeys, partition_of

_PUT = Script((files(__package__) / "entries.lua").read_text())

_COUNTER = "#"
"""Counters share the entries' hash, and their fields start with this."""


class Entries:
    """With `replicated`, nothing is acknowledged until a replica of Redis has it too."""

    def __init__(self, named: StreamKeys, client: Client, replicated: bool) -> None:
        self._keys = named
        self._client = client
        self._replicated = replicated

    async def read(
        self, stream: str, name: str | None, counters: Sequence[str]
    ) -> tuple[bytes | None, list[int]]:
        """Return one entry, if there is such a one, and some counters."""
        fields = [_COUNTER + counter for counter in counters]
        entry, *counts = await self._client.call("HMGET", self._keys.entries(stream), name or "", *fields)
        return entry, [int(count or 0) for count in counts]

    async def read_all(self, stream: str) -> dict[str, bytes]:
        found = await self._client.call("HGETALL", self._keys.entries(stream))
        named = zip(map(bytes.decode, found[::2]), found[1::2], strict=True)
        return {name: entry for name, entry in named if not name.startswith(_COUNTER)}

    async def put(
        self,
        history: History,
        name: str,
        old: bytes | None,
        new: bytes,
        *,
        changes: Mapping[str, int],
        limits: Mapping[str, int],
        wake_by: int | None,
    ) -> list[int]:
        """Replace an entry, add `changes` to those counters, and return them.

        `wake_by` brings the stream's deadline forward, for an entry that may call for an event.
        Raise Conflict if the log has moved on, the entry is not `old`, or a counter would pass its limit.
        """
        stream, named = history.stream, self._keys
        counts: list[int] | None = await self._client.run(
            _PUT,
            (named.events(stream), named.entries(stream), named.deadlines(partition_of(stream))),
            *(stream, history.version, history.hash, name, old or "", new, wake_by or ""),
            *[part for each, by in changes.items() for part in (_COUNTER + each, by, limits.get(each, ""))],
            replicated=self._replicated,
        )
        if counts is None:
            raise Conflict
        return counts
