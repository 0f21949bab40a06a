"""Work that takes seconds, done by one replica however many are asked, with its progress on the bus."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Generic, TypeVar

import msgspec
import structlog

from lettrine.errors import Unavailable
from lettrine.messages.analyses import PositionAnalysis
from lettrine.messages.reviews import Review
from lettrine.streams.client import Client, Script
from lettrine.streams.envelopes import encode

log = structlog.get_logger(__name__)

T = TypeVar("T", Review, PositionAnalysis)

RUNNING_SECONDS = 15
"""Work that is not heard of for this long has lost its worker, and can be started again."""
DONE_SECONDS = 900

_BEGIN = Script("""#!lua
local found = redis.call('GET', KEYS[1])
if found and not (ARGV[3] == 'again' and cjson.decode(found).status == 'done') then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[2])
return 1
""")


class Progress(Generic[T]):
    """A state whose status is `running` is also its worker's claim on the work."""

    def __init__(self, bus: Client, key: Callable[[str], str], shape: type[T], most_under_way: int) -> None:
        self._bus = bus
        self._key = key
        self._shape: type[T] = shape
        self._most_under_way = most_under_way
        self._under_way: set[asyncio.Task[None]] = set()

    async def read(self, id: str) -> T | None:
        found = await self._bus.call("GET", self._key(id))
        return None if found is None else msgspec.json.decode(found, type=self._shape)

    async def begin(self, first: T, work: Callable[[], Awaitable[None]], *, again: bool = False) -> bool:
        """Start `work`, unless somebody has. With `again`, work that is done is no obstacle."""
        if len(self._under_way) >= self._most_under_way:
            raise Unavailable("too much of this work is under way")
        claim = encode(first), RUNNING_SECONDS, "again" if again else "once"
        if not await self._bus.run(_BEGIN, [self._key(first.id)], *claim):
            return False
        task = asyncio.create_task(self._run(first.id, work))
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        return True

    async def save(self, state: T) -> None:
        seconds = DONE_SECONDS if state.status == "done" else RUNNING_SECONDS
        await self._bus.call("SET", self._key(state.id), encode(state), "EX", seconds)

    async def _run(self, id: str, work: Callable[[], Awaitable[None]]) -> None:
        """If the work cannot end, its claim lapses, and whoever follows it starts it again."""
        holding = asyncio.create_task(self._hold(id))
        try:
            await work()
        except Unavailable as error:
            log.debug("work was dropped", cause=str(error))
        except Exception:
            log.exception("work failed")
        finally:
            holding.cancel()

    async def _hold(self, id: str) -> None:
        """Keep the claim while the work waits its turn, or for the engine to load."""
        while True:
            await asyncio.sleep(RUNNING_SECONDS / 3)
            with suppress(Unavailable):
                await self._bus.call("EXPIRE", self._key(id), RUNNING_SECONDS, "GT")
