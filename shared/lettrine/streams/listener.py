"""Listening to shard channels, so that a process is sent only what it has asked for.

Redis keeps no message. While a connection lasts none is lost, and after a break the owner is told.
"""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, Literal

import structlog

from lettrine.errors import Unavailable
from lettrine.streams.client import Client
from lettrine.streams.connection import Connection, RedisCommand
from lettrine.streams.pipeline import is_passing
from lettrine.streams.topology import RETRY_SECONDS

log = structlog.get_logger(__name__)

PROBE_SECONDS = 0.5
"""A connection that only listens would never notice that it is dead."""
CHANNELS_IN_A_COMMAND = 1000


class Listener:
    """`run` must be running. It follows `key` to whichever node has it, and its channels share that slot.

    `wanted` names every channel, for a new connection. `missed` is called once that is listening.
    """

    def __init__(
        self,
        client: Client,
        key: str,
        wanted: Callable[[], Iterable[str]],
        deliver: Callable[[str, bytes], None],
        missed: Callable[[], None],
    ) -> None:
        self._client = client
        self._key = key
        self._wanted = wanted
        self._deliver = deliver
        self._missed = missed
        self._connection: Connection | None = None
        self._changes: dict[str, bool] = {}
        self._waiting: list[asyncio.Future[bool]] = []
        self._changed = asyncio.Event()
        self._is_listening = False
        self._is_changing = False
        self._leaving = 0
        self._complaint = ""

    def want(self, channel: str, is_wanted: bool) -> None:
        """Start or stop listening to `channel`, which `wanted` already says."""
        if self._connection:
            self._changes[channel] = is_wanted
            self._changed.set()

    async def in_effect(self) -> None:
        """Return once every channel that is wanted is being listened to."""
        is_in_effect = self._is_listening
        if is_in_effect and (self._changes or self._is_changing):
            self._waiting.append(confirmed := asyncio.get_running_loop().create_future())
            self._changed.set()
            is_in_effect = await confirmed
        if not is_in_effect:
            raise Unavailable("the feed is not connected")

    async def run(self) -> None:
        topology = self._client.topology
        while True:
            self._connection = topology.connection_to(topology.address_of(self._key), self._take)
            try:
                with suppress(Unavailable):
                    await self._listen(self._connection)
            finally:
                self._connection.close()
                self._connection, self._is_listening = None, False
                _settle(self._waiting, False)
            topology.refresh_soon()
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self, connection: Connection) -> None:
        # Listing the channels is costly, so it waits until Redis answers.
        await connection.exchange([("PING",)])
        self._changes = dict.fromkeys(self._wanted(), True)
        await self._send_changes(connection)
        self._is_listening, self._complaint = True, ""
        self._missed()
        while True:
            probe = asyncio.get_running_loop().call_later(PROBE_SECONDS, self._changed.set)
            await self._changed.wait()
            probe.cancel()
            if connection.node != self._client.topology.address_of(self._key):
                return
            await self._send_changes(connection)

    async def _send_changes(self, connection: Connection) -> None:
        """Redis confirms each channel by itself, so the reply to a PING stands for all that came before.

        Each command has an exchange of its own, since a million channels would outlast the wait for one.
        """
        changes, waiting, self._changes, self._waiting = self._changes, self._waiting, {}, []
        left = [channel for channel, is_wanted in changes.items() if not is_wanted]
        joined = [channel for channel, is_wanted in changes.items() if is_wanted]
        self._changed.clear()
        self._leaving, self._is_changing = len(left), bool(joined)
        commands = [*_commands("SUNSUBSCRIBE", left), *_commands("SSUBSCRIBE", joined)]
        try:
            for first in range(len(commands) or 1):
                if not connection.is_open:
                    # An exchange would open a new one, which listens to nothing.
                    raise Unavailable("the connection has closed")
                await connection.exchange([*commands[first : first + 1], ("PING",)], replies=1)
        except Unavailable:
            self._waiting += waiting
            raise
        self._is_changing = False
        _settle(waiting, True)

    def _take(self, sent: Any) -> bool:
        """Deal with whatever is not the reply to a PING, and say so."""
        kind = sent[0] if isinstance(sent, list) else sent
        if kind == b"smessage":
            self._deliver(sent[1].decode(), sent[2])
        elif kind == b"sunsubscribe" and self._leaving:
            self._leaving -= 1
        elif kind in (b"pong", b"PONG"):
            return False
        elif kind != b"ssubscribe" and self._connection:
            # Redis has refused a channel, or has dropped one whose slot has moved.
            if isinstance(sent, Exception) and not is_passing(sent) and str(sent) != self._complaint:
                self._complaint = str(sent)
                log.error("Redis refuses a subscription, and sockets get no events", cause=self._complaint)
            self._connection.close()
            self._changed.set()
        return True


def _commands(name: Literal["SSUBSCRIBE", "SUNSUBSCRIBE"], channels: Iterable[str]) -> Iterable[RedisCommand]:
    rest = iter(channels)
    while some := list(islice(rest, CHANNELS_IN_A_COMMAND)):
        yield name, *some


def _settle(waiting: list[asyncio.Future[bool]], is_in_effect: bool) -> None:
    for each in waiting:
        if not each.done():
            each.set_result(is_in_effect)
    waiting.clear()
