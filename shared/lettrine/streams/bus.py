"""Asking another service. On each bus, it has a stream of requests, and each process one of replies."""

import asyncio
import secrets
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import count, cycle
from typing import Any, TypeVar

import msgspec
import structlog
from msgspec import Raw

from lettrine.errors import Refused, Unavailable
from lettrine.request import Request
from lettrine.streams import keys
from lettrine.streams.client import Client, Script
from lettrine.streams.connection import RedisCommand
from lettrine.streams.counters import Counters
from lettrine.streams.entries import StreamEntry
from lettrine.streams.envelopes import (
    REQUEST_LIFE_MS,
    Refusal,
    Reply,
    RequestBatch,
    SentRequest,
    decode_replies,
    encode,
)
from lettrine.streams.follow import RETENTION_SECONDS, follow
from lettrine.streams.server_time import ServerTime
from lettrine.streams.tracing import trace
from lettrine.streams.trimming import keep_trimmed

log = structlog.get_logger(__name__)

T = TypeVar("T")
Decode = Callable[[Raw], Any]

MAX_WAITING = 20_000
"""Past this many unanswered requests, a process is overloaded and says so at once."""
PATIENCE_SECONDS = 2.5
"""Long enough for a replica to take over a dead one's question; shorter than a gateway's own wait."""
MAX_BATCH = 128
TICK_SECONDS = 0.25

_ADD_EVEN_IF_FULL = Script("#!lua flags=allow-oom\nreturn redis.call('XADD', KEYS[1], unpack(ARGV))")


class Bus:
    """`run` must be running. An operator's requests go `even_if_full`, since they may be the remedy.

    The bus is `client`, and may be spread over `others` too. Batches of requests go to each in turn.
    """

    def __init__(
        self,
        client: Client,
        store: Client,
        service: str,
        *,
        others: Sequence[Client] = (),
        even_if_full: bool = False,
    ) -> None:
        self.client = client
        """The first, which also has what the whole server shares."""
        self.clients = [client, *others]
        self._turns: defaultdict[str, Iterator[Client]] = defaultdict(lambda: cycle(self.clients))
        self.time = ServerTime(client, store)
        self._add: RedisCommand = ("EVAL", _ADD_EVEN_IF_FULL.source, 1) if even_if_full else ("XADD",)
        self.counters = Counters(client)
        self.name = f"{service}-{secrets.token_hex(6)}"
        self._numbers = count()
        self._waiting: dict[int, tuple[asyncio.Future[Any], Decode, float]] = {}
        self._requests: dict[str, list[SentRequest]] = {}
        self._replies: dict[tuple[Client, str], list[Reply]] = {}
        self.trimmed = {keys.replies(self.name)}
        """Senders trim a stream of requests too, so that it stays short even with nobody reading."""

    def ask(self, request: Request[T], seconds: float = 4) -> asyncio.Future[T]:
        """Return the reply to come. It raises Refused, or Unavailable after `seconds`.

        The request may be handled more than once.
        """
        number, future = self._expect(_reply_decoder(type(request)), seconds)
        if not future.done():
            self._flush_soon()
            sent = SentRequest(number, Raw(encode(request)), trace.get())
            self._requests.setdefault(request.service, []).append(sent)
        return future

    async def ask_all(self, requests: Sequence[Request[Any]], seconds: float) -> list[Any]:
        """Ask at once, and return the replies in order. It costs less than `asyncio.gather`."""
        awaited, replies = [self.ask(request, seconds) for request in requests], []
        try:
            for reply in awaited:
                replies.append(await reply)
        except BaseException:
            for reply in awaited:
                reply.cancel()
            raise
        return replies

    def expect(self, answer: type[T], seconds: float) -> tuple[int, asyncio.Future[T]]:
        """Return the number that a reply must bear, and its answer to come."""
        return self._expect(_decoder(answer), seconds)  # type: ignore[arg-type]

    def _expect(self, decode: Decode, seconds: float) -> tuple[int, asyncio.Future[Any]]:
        loop = asyncio.get_running_loop()
        number, future = next(self._numbers), loop.create_future()
        if not self.time.known.is_set():
            future.set_exception(Unavailable("Redis has not answered yet"))
        elif len(self._waiting) >= MAX_WAITING:
            future.set_exception(Unavailable("too many requests are under way"))
        else:
            self._waiting[number] = future, decode, loop.time() + seconds
        return number, future

    def reply(self, through: Client, process: str, reply: Reply) -> None:
        self._flush_soon()
        self._replies.setdefault((through, process), []).append(reply)

    def client_for(self, subject: str) -> Client:
        """Return the Redis that has the keys of one game, player or address."""
        return self.clients[zlib.crc32(subject.encode()) % len(self.clients)]

    def now(self) -> int:
        """Return the time in milliseconds, as all services count it."""
        return self.time.now()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.time.run())
            tasks.create_task(self.counters.run())
            tasks.create_task(self._give_up_late())
            for client in self.clients:
                tasks.create_task(client.write())
                tasks.create_task(keep_trimmed(client, self.trimmed, 2 * REQUEST_LIFE_MS / 1000))
                tasks.create_task(follow(client, keys.replies(self.name), self._settle, expiring=True))

    async def drain(self) -> None:
        """Return once all that was queued has been sent."""
        self._flush()
        for client in self.clients:
            with suppress(Unavailable):
                await client.call("DEL", keys.replies(self.name))

    def _flush_soon(self) -> None:
        if not self._requests and not self._replies:
            asyncio.get_running_loop().call_soon(self._flush)

    def _flush(self) -> None:
        requests, replies, self._requests, self._replies = self._requests, self._replies, {}, {}
        for service, queued in requests.items():
            stream, at = keys.requests(service), self.now()
            self.trimmed.add(stream)
            for start in range(0, len(queued), MAX_BATCH):
                batch = queued[start : start + MAX_BATCH]
                body = encode(RequestBatch(self.name, batch, at))
                sent = next(self._turns[service]).call(*self._add, stream, "*", "m", body)
                sent.add_done_callback(partial(self._fail_if_unsent, batch))
        for (client, process), answers in replies.items():
            client.send(*self._add, keys.replies(process), "*", "m", encode(answers))
            client.send("EXPIRE", keys.replies(process), RETENTION_SECONDS)

    def _fail_if_unsent(self, batch: list[SentRequest], sent: asyncio.Future[Any]) -> None:
        if error := sent.exception():
            for request in batch:
                self._fail(request.number, str(error))

    def _fail(self, number: int, cause: str) -> None:
        waiting = self._waiting.pop(number, None)
        if waiting and not waiting[0].done():
            waiting[0].set_exception(Unavailable(cause))

    def _settle(self, entry: StreamEntry) -> None:
        try:
            replies = decode_replies(entry.body)
        except ValueError:
            log.error("unreadable replies", entry=entry.id.decode())
            return
        for reply in replies:
            waiting = self._waiting.pop(reply.number, None)
            if waiting and not waiting[0].done():
                _resolve(waiting[0], waiting[1], reply)

    async def _give_up_late(self) -> None:
        # One sweep costs less than a timer for each request.
        while True:
            await asyncio.sleep(TICK_SECONDS)
            now = asyncio.get_running_loop().time()
            for number in [number for number, (_, _, due) in self._waiting.items() if due < now]:
                self._fail(number, "no answer in time")


@cache
def _decoder(answer: type[object]) -> Decode:
    return msgspec.json.Decoder(answer).decode


@cache
def _reply_decoder(request_type: type[Request[Any]]) -> Decode:
    return _decoder(request_type.reply_type())


def _resolve(future: asyncio.Future[Any], decode: Decode, reply: Reply) -> None:
    try:
        match reply.outcome:
            case "answer":
                future.set_result(decode(reply.body))
            case "refused":
                refusal = _decoder(Refusal)(reply.body)
                future.set_exception(
                    Refused(refusal.code, refusal.detail, refusal.words, refusal.retry_after, refusal.about)
                )
            case "unavailable":
                future.set_exception(Unavailable(_decoder(str)(reply.body)))
    except ValueError as error:
        log.error("unreadable reply", cause=str(error))
        future.set_exception(Unavailable("the reply was unreadable"))
