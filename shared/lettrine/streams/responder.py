"""Answering a service's requests."""

import asyncio
import logging
from collections.abc import Sequence
from functools import reduce
from operator import or_

import msgspec
import structlog
from msgspec import Raw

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
        self._unanswered: dict[bytes, int] = {}
        self._in_hand: set[asyncio.Task[None]] = set()

    async def respond_until(self, stopping: asyncio.Event) -> None:
        async with asyncio.TaskGroup() as tasks:
            consuming = tasks.create_task(self._consume())
            await stopping.wait()
            consuming.cancel()
        await asyncio.gather(*self._in_hand)

    async def _consume(self) -> None:
        await self._bus.time.known.wait()
        await self._group.consume(self._take)

    async def _take(self, entries: list[StreamEntry]) -> None:
        for entry in entries:
            self._start(entry)
        while len(self._in_hand) > MAX_IN_HAND:
            await asyncio.wait(self._in_hand, return_when=asyncio.FIRST_COMPLETED)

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
        self._unanswered[entry.id] = len(batch.requests)
        for request in batch.requests:
            self._in_hand.add(asyncio.create_task(self._answer(entry, batch.sender, request, at)))

    async def _answer(self, entry: StreamEntry, sender: str, request: SentRequest, at: int) -> None:
        trace.set(request.trace)
        try:
            asked = self._decode(request.body)
            answer = await self._answers[type(asked)](asked, at)
            reply = Reply(request.number, "answer", Raw(encode(answer)))
        except Refused as refused:
            refusal = Refusal(refused.code, refused.detail, refused.words, refused.retry_after, refused.about)
            reply = Reply(request.number, "refused", Raw(encode(refusal)))
        except Unavailable as error:
            reply = Reply(request.number, "unavailable", Raw(encode(str(error))))
        except Exception as error:
            store_dead_letter(
                self._store, self._stream, encode(RequestBatch("nobody", [request])), error
            ).cancel()
            reply = Reply(request.number, "unavailable", Raw(encode("the request could not be handled")))
        if self._traces and request.trace:
            log.debug("answered", outcome=reply.outcome, ms=self._bus.now() - at)
        self._bus.reply(self._through, sender, reply)
        self._in_hand.discard(asyncio.current_task())
        self._unanswered[entry.id] -= 1
        if not self._unanswered[entry.id]:
            del self._unanswered[entry.id]
            # Queued behind the replies, so that a crash in between repeats the work and loses none.
            asyncio.get_running_loop().call_soon(self._group.acknowledge, entry)
