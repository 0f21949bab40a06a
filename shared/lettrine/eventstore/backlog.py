"""The events that a reader has missed, a page at a time, in the form that this reader may see."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TypeVar

from msgspec import Raw, Struct

from lettrine.errors import Conflict
from lettrine.eventstore.pacing import Pacer


class ServedEvent(Struct, frozen=True, array_like=True, gc=False):
    """`text` is JSON. If it is `unnamed`, it has a player's name, which only a gateway can fill in."""

    version: int
    hash: str
    unnamed: bool
    text: Raw


class Backlog(Struct, frozen=True):
    """The events after the one asked for, whose hash is `base`: None for 0, or if there is no such event."""

    base: str | None
    events: list[ServedEvent]
    more: bool


B = TypeVar("B", bound=Backlog)


async def pages(fetch: Callable[[int], Awaitable[B]], after: int, pacer: Pacer) -> AsyncIterator[B]:
    """Yield each page after version `after`. Raise Conflict if a failover changes the log meanwhile."""
    page = await fetch(after)
    yield page
    while page.more:
        await pacer.wait()
        last = page.events[-1]
        page = await fetch(last.version)
        if page.base != last.hash:
            raise Conflict
        yield page
