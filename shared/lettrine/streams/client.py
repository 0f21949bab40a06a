"""A process's way to one Redis, or one Redis Cluster."""

import asyncio
import hashlib
from collections.abc import Sequence
from typing import Any

from redis.exceptions import NoScriptError

from lettrine.errors import Unavailable
from lettrine.streams.connection import Address, RedisCommand
from lettrine.streams.pipeline import Pipeline, Queued, fail
from lettrine.streams.topology import RETRY_SECONDS, Topology

MAX_REDIRECTIONS = 10

_KEY_PLACES = {"EVAL": 3, "EVALSHA": 3, "XGROUP": 2, "XINFO": 2}


class Script:
    """Lua source. It starts with `#!lua`, so that a full server refuses it before it begins."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class Client:
    """`write` must be running. Replies are as Redis gives them: bytes, numbers and lists."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.topology = Topology(url)
        self._unstarted: asyncio.Queue[Pipeline] = asyncio.Queue()
        self._pipelines: dict[Address | None, Pipeline] = {}
        self._default = self._pipeline_to(None)

    def call(self, *command: str | bytes | int | float, replicated: bool = False) -> asyncio.Future[Any]:
        """Return the reply to come. It raises Unavailable, or ResponseError for a wrong command."""
        reply = asyncio.get_running_loop().create_future()
        self._route(Queued(command, reply, replicated))
        return reply

    def send(self, *command: str | bytes | int | float) -> None:
        """Send a command whose loss does no harm."""
        self._route(Queued(command, None))

    async def run(
        self, script: Script, keys: Sequence[str], *arguments: str | bytes | int, replicated: bool = False
    ) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, len(keys), *keys, *arguments, replicated=replicated)
        except NoScriptError:
            return await self.call("EVAL", script.source, len(keys), *keys, *arguments, replicated=replicated)

    async def now(self) -> int:
        """Return the date on Redis's machine, in milliseconds."""
        seconds, microseconds = await self.call("TIME")
        return int(seconds) * 1000 + int(microseconds) // 1000

    async def write(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.topology.watch())
            while True:
                tasks.create_task((await self._unstarted.get()).write())

    def _route(self, queued: Queued) -> None:
        if self.topology.clustered:
            self._pipeline_to(self.topology.address_of(_key_of(queued.command))).put(queued)
        else:
            self._default.put(queued)

    def _pipeline_to(self, address: Address | None) -> Pipeline:
        if address not in self._pipelines:
            self._pipelines[address] = Pipeline(
                self.topology.connection_to(address), self._redirect, self.topology.refresh_soon
            )
            self._unstarted.put_nowait(self._pipelines[address])
        return self._pipelines[address]

    def _redirect(self, queued: Queued) -> None:
        """A command that was redirected did not run, so it is safe to send again."""
        self.topology.refresh_soon()
        queued.redirections += 1
        if queued.redirections > MAX_REDIRECTIONS:
            fail(queued, Unavailable("the cluster's nodes disagree"))
        else:
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._route, queued)


def _key_of(command: RedisCommand) -> str:
    place = _KEY_PLACES.get(str(command[0]), 1)
    return str(command[place]) if place < len(command) else ""
