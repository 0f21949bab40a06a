"""One kind's streams in Redis, as stored: no cache, and no retry."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from typing import Generic

from lettrine.eventstore.effects import Effects
from lettrine.eventstore.feed import publications
from lettrine.eventstore.kind import H, History, L, Step, StreamKind
from lettrine.streams import keys
from lettrine.streams.client import Client, Script
from lettrine.streams.work import work_entry

_APPEND = Script((files(__package__) / "append.lua").read_text())
_RELEASE = Script((files(__package__) / "release.lua").read_text())

TOMBSTONE_SECONDS = 120


class RedisStreams(Generic[L, H]):
    """With `replicated`, an append succeeds only once a replica has it too."""

    def __init__(self, kind: StreamKind[L, H], client: Client, replicated: bool) -> None:
        self._kind = kind
        self._client = client
        self.replicated = replicated

    async def read(self, stream: str, since: int = 1, count: int | None = None) -> list[bytes]:
        """Return the lines from version `since` on: all of them, or at most `count`."""
        limit = () if count is None else ("COUNT", count)
        found = await self._client.call("XRANGE", self._kind.keys.events(stream), f"0-{since}", "+", *limit)
        return [fields[1] for _, fields in found]

    async def read_after(self, history: History) -> list[bytes] | None:
        """Return the lines that follow `history`, or None if the stream does not hold its last line.

        After a failover, a version can come to name another event.
        """
        key = self._kind.keys.events(history.stream)
        found = await self._client.call("XRANGE", key, f"0-{history.version}", "+")
        if not found or found[0][1][3].decode() != history.hash:
            return None
        return [fields[1] for _, fields in found[1:]]

    async def append(self, before: H | None, steps: Sequence[Step[L, H]]) -> bool:
        """Store `steps` and their effects if the stream still ends where `before` does, and say so."""
        after = steps[-1][1]
        effects = self._kind.effects(before, steps, after)
        return await self._append(after, before, [line for line, _ in steps], effects)

    async def set_deadline(self, history: History, deadline: int | None) -> bool:
        """Do so only if the stream still ends where `history` does. Tell whether it did."""
        return await self._append(history, history, [], Effects(deadline=deadline))

    async def relist(self, history: H) -> bool:
        """Put the stream in all of its listings, if it still ends where `history` does."""
        return await self._append(history, history, [], self._kind.effects(None, [], history))

    async def confirm(self, history: History) -> bool:
        """Tell whether the stream still ends where `history` does, once a replica has that end too."""
        return await self._append(history, history, [], None)

    async def release(self, stream: str, head: str) -> None:
        """Delete the stream, its attachment and its entries, if its last line has the hash `head`."""
        held = (*self._keys_of(stream), self._kind.keys.entries(stream))
        await self._client.run(_RELEASE, held, head, TOMBSTONE_SECONDS)

    async def listed(self, key_in: Callable[[int], str], most: int | None = None) -> dict[str, int]:
        """Return the scores of a listing's streams, the highest first, given its key in each partition."""
        last = -1 if most is None else most - 1
        parts = await asyncio.gather(
            *[self._client.call("ZRANGE", key_in(p), 0, last, "REV", "WITHSCORES") for p in keys.PARTITIONS]
        )
        return {stream: score for score, stream in sorted(_scored(parts), reverse=True)[:most]}

    async def by_deadline(self, most: int) -> list[str]:
        """Return the streams that have a deadline, the soonest first."""
        deadlines = map(self._kind.keys.deadlines, keys.PARTITIONS)
        parts = await asyncio.gather(
            *[self._client.call("ZRANGE", key, 0, most - 1, "WITHSCORES") for key in deadlines]
        )
        return [stream for _, stream in sorted(_scored(parts))[:most]]

    async def _append(
        self, after: History, before: History | None, lines: Sequence[L], effects: Effects | None
    ) -> bool:
        stream, partition = after.stream, keys.partition_of(after.stream)
        fixed, deadlines, running_clocks = _partition_keys(self._kind.keys, partition)
        scores = {deadlines: effects.deadline, **effects.listings} if effects else {}
        if effects and effects.clock_running is not None:
            scores[running_clocks] = after.at if effects.clock_running else None
        queues = [keys.work(kind, partition) for kind in effects.work] if effects else []
        stored = await self._client.run(
            _APPEND,
            (*self._keys_of(stream), *fixed, *scores, *queues),
            stream,
            *((before.version, before.hash) if before else (0, "")),
            after.at,
            1 if effects and effects.clock_running else "",
            work_entry(stream) if queues else "",
            effects.awaited if effects else "",
            len(scores),
            len(lines),
            *["" if score is None else score for score in scores.values()],
            *[part for line in lines for part in (line.text, line.hash)],
            *publications(effects.notices if effects else (), partition),
            replicated=self.replicated,
        )
        return bool(stored)

    def _keys_of(self, stream: str) -> tuple[str, str, str]:
        kind = self._kind
        return kind.keys.events(stream), kind.attachment(stream), kind.keys.tombstone(stream)


def _scored(parts: Sequence[list[bytes]]) -> list[tuple[int, str]]:
    return [
        (int(score), stream.decode())
        for part in parts
        for stream, score in zip(part[::2], part[1::2], strict=True)
    ]


@cache
def _partition_keys(named: keys.StreamKeys, partition: int) -> tuple[tuple[str, ...], str, str]:
    fixed = (named.heartbeat, keys.latest_time, keys.subscribers, keys.to_notify)
    return tuple(key(partition) for key in fixed), named.deadlines(partition), named.running_clocks(partition)
