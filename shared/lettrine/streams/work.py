"""Durable queues of work: an entry is deleted only once its work is done."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence

from lettrine.streams.client import Client
from lettrine.streams.connection import Unavailable
from lettrine.streams.dead_letters import bury
from lettrine.streams.entries import Entry
from lettrine.streams.group import Group
from lettrine.streams.tracing import begin_trace, trace

GROUP = "work"
PAUSE_SECONDS = 0.5
ATTEMPTS = 2


def work_entry(game: str) -> str:
    """Return what to queue, so that the work on `game` is logged under the request that caused it."""
    return f"{game} {trace.get()}"


async def work_through(
    store: Client,
    streams: Sequence[str],
    consumer: str,
    work: Callable[[str], Awaitable[None]],
    *,
    at_once: int,
    retry_seconds: float,
) -> None:
    """Do `work` on the game of each entry, at least once, for ever.

    Work that raises Unavailable, or whose process dies, is done again `retry_seconds` after it began.
    Work that keeps raising anything else becomes a dead letter.
    """
    group, room = Group(store, streams, GROUP, consumer, retry_seconds), asyncio.Semaphore(at_once)

    failures: Counter[Entry] = Counter()

    async def done_with(entry: Entry) -> bool:
        try:
            if entry.body:
                game, _, cause = entry.body.decode().partition(" ")
                if cause:
                    trace.set(cause)
                await work(game)
        except Unavailable:
            return False
        except Exception as error:
            failures[entry] += 1
            if failures[entry] < ATTEMPTS:
                return False
            try:
                await bury(store, entry.stream, entry.body, error)
            except Unavailable:
                return False
        del failures[entry]
        return True

    async def attempt(entry: Entry) -> None:
        begin_trace()
        if await done_with(entry):
            store.send("XDEL", entry.stream, entry.id)
            group.acknowledge(entry)
        else:
            await asyncio.sleep(PAUSE_SECONDS)
            group.release(entry)
        room.release()

    async def take(entries: list[Entry]) -> None:
        for entry in entries:
            await room.acquire()
            tasks.create_task(attempt(entry))

    async with asyncio.TaskGroup() as tasks:
        await group.consume(take)
