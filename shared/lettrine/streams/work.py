"""Durable queues of work: an entry is deleted only once its work is done."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence

from msgspec import Struct

from lettrine.errors import Unavailable
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.dead_letters import store_dead_letter
from lettrine.streams.entries import StreamEntry
from lettrine.streams.group import Group
from lettrine.streams.tracing import begin_trace, trace

GROUP = "work"
PAUSE_SECONDS = 0.5
ATTEMPTS = 2


class WorkItem(Struct, frozen=True):
    """`subject` is the id of a game or a player. `payload` may spare the worker a request."""

    subject: str
    payload: bytes = b""


def work_entry(subject: str, payload: bytes = b"") -> bytes:
    """Return what to queue, so that the work is logged under the request that caused it."""
    return f"{subject} {trace.get()}\n".encode() + payload


async def queue_work(store: Client, kind: keys.Work, subject: str, payload: bytes = b"") -> None:
    """Queue work that follows from no append, and return once that is durable."""
    queue = keys.work(kind, keys.partition_of(subject))
    await store.call("XADD", queue, "*", "m", work_entry(subject, payload))


async def work_through(
    store: Client,
    streams: Sequence[str],
    consumer: str,
    work: Callable[[WorkItem], Awaitable[None]],
    *,
    at_once: int,
    retry_seconds: float,
) -> None:
    """Do `work` on each entry, at least once, for ever.

    Work that raises Unavailable, or whose process dies, is done again `retry_seconds` after it began.
    Work that keeps raising anything else becomes a dead letter.
    """
    group, room = Group(store, streams, GROUP, consumer, retry_seconds), asyncio.Semaphore(at_once)

    failures: Counter[StreamEntry] = Counter()

    async def done_with(entry: StreamEntry) -> bool:
        try:
            if entry.body:
                heading, _, payload = entry.body.partition(b"\n")
                subject, _, cause = heading.decode().partition(" ")
                if cause:
                    trace.set(cause)
                await work(WorkItem(subject, payload))
        except Unavailable:
            return False
        except Exception as error:
            failures[entry] += 1
            if failures[entry] < ATTEMPTS:
                return False
            try:
                await store_dead_letter(store, entry.stream, entry.body, error)
            except Unavailable:
                return False
        del failures[entry]
        return True

    async def attempt(entry: StreamEntry) -> None:
        begin_trace()
        if await done_with(entry):
            store.send("XDEL", entry.stream, entry.id)
            group.acknowledge(entry)
        else:
            await asyncio.sleep(PAUSE_SECONDS)
            group.release(entry)
        room.release()

    async def take(entries: list[StreamEntry]) -> None:
        for entry in entries:
            await room.acquire()
            tasks.create_task(attempt(entry))

    async with asyncio.TaskGroup() as tasks:
        await group.consume(take)
