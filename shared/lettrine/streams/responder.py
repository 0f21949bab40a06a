"""Answering a service's requests."""

import asyncio
import logging
from collections.abc import Awaitable, Sequence
from functools import reduce
from itertools import count
from operator import or_

import msgspec
import structlog
from msgspec import Raw, Struct

from lettrine.errors import Refused, Unavailable
from lettrine.request import Handler
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client
from lettrine.streams.dead_letters import store_dead_letter
from lettrine.streams.entries import StreamEntry
from lettrine.streams.envelopes import (
    REQUEST_LIFE_MS,
    Refusal,
    Reply,
    RequestBatch,
    SentRequest,
    decode_requests,
    encode,
)
from lettrine.streams.group import Group
from lettrine.streams.tracing import trace

log = structlog.get_logger(__name__)

CLAIM_SECONDS = 0.8
MAX_IN_HAND = 2000


class _Held(Struct, gc=False):
    """An entry whose requests were sent at the time `at`, and are not all answered yet."""

    entry: StreamEntry
    sender: str
    at: int
    unanswered: int


class Responder:
    """Handles one bus's requests side by side, and acknowledges each entry once all of it is."""

    def __init__(
        self, bus: Bus, through: Client, store: Client, service: str, handlers: Sequence[Handler]
    ) -> None:
        self._bus = bus
        self._through = through
        self._store = store
        self._stream = keys.requests(service)
        bus.trimmed.add(self._stream)
        self._group = Group(through, [self._stream], service, bus.name, CLAIM_SECONDS)
        self._answers = dict(handlers)
        self._decode = msgspec.json.Decoder(reduce(or_, self._answers)).decode
        self._traces = logging.getLogger(__name__).isEnabledFor(logging.DEBUG)
        self._numbers = count()
        self._in_hand: dict[int, asyncio.Task[None]] = {}

    async def respond_until(self, stopping: asyncio.Event) -> None:
        async with asyncio.TaskGroup() as tasks:
            consuming = tasks.create_task(self._consume())
            await stopping.wait()
            consuming.cancel()
        await asyncio.gather(*self._in_hand.values())

    async def _consume(self) -> None:
        await self._bus.time.known.wait()
        await self._group.consume(self._take)

    async def _take(self, entries: list[StreamEntry]) -> None:
        for entry in entries:
            self._start(entry)
        while len(self._in_hand) > MAX_IN_HAND:
            await asyncio.wait(self._in_hand.values(), return_when=asyncio.FIRST_COMPLETED)

    def _start(self, entry: StreamEntry) -> None:
        try:
            batch = decode_requests(entry.body) if entry.body else None
        except (ValueError, RecursionError) as error:
            store_dead_letter(self._store, self._stream, entry.body, error).cancel()
            batch = None
        now = self._bus.now()
        at = batch.at if batch and batch.at else now
        if not batch or not batch.requests or abs(now - at) >= REQUEST_LIFE_MS:
            self._group.acknowledge(entry)
            return
        held = _Held(entry, batch.sender, at, len(batch.requests))
        for request in batch.requests:
            self._answer(held, request)
        trace.set("")

    def _answer(self, held: _Held, request: SentRequest) -> None:
        trace.set(request.trace)
        try:
            asked = self._decode(request.body)
            answer = self._answers[type(asked)](asked, held.at)
            if hasattr(answer, "__await__"):
                number = next(self._numbers)
                self._in_hand[number] = asyncio.create_task(self._answer_later(number, held, request, answer))
                return
            reply = Reply(request.number, "answer", Raw(encode(answer)))
        except Exception as error:
            reply = self._failure(request, error)
        self._send(held, request, reply)

    async def _answer_later(
        self, number: int, held: _Held, request: SentRequest, answer: Awaitable[object]
    ) -> None:
        try:
            reply = Reply(request.number, "answer", Raw(encode(await answer)))
        except Exception as error:
            reply = self._failure(request, error)
        del self._in_hand[number]
        self._send(held, request, reply)

    def _failure(self, request: SentRequest, error: Exception) -> Reply:
        if isinstance(error, Refused):
            refusal = Refusal(error.code, error.detail, error.words, error.retry_after, error.about)
            return Reply(request.number, "refused", Raw(encode(refusal)))
        if isinstance(error, Unavailable):
            return Reply(request.number, "unavailable", Raw(encode(str(error))))
        store_dead_letter(
            self._store, self._stream, encode(RequestBatch("nobody", [request])), error
        ).cancel()
        return Reply(request.number, "unavailable", Raw(encode("the request could not be handled")))

    def _send(self, held: _Held, request: SentRequest, reply: Reply) -> None:
        if self._traces and request.trace:
            log.debug("answered", outcome=reply.outcome, ms=self._bus.now() - held.at)
        self._bus.reply(self._through, held.sender, reply)
        held.unanswered -= 1
        if not held.unanswered:
            # Queued behind the replies, so that a crash in between repeats the work and loses none.
            asyncio.get_running_loop().call_soon(self._group.acknowledge, held.entry)
