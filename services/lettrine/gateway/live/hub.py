"""Handing the feed to this gateway's sockets."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import structlog

from lettrine.messages.feed import Notice, decode_notices
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.entries import Entry
from lettrine.streams.follow import follow

log = structlog.get_logger(__name__)

MAX_QUEUED = 64


class Inbox:
    """The notices that one socket has yet to send.

    It is `behind` when they cannot be trusted to be complete, and the game service must be asked.
    A gateway has thousands, so it holds no deque and no event, which take 750 bytes each.
    """

    __slots__ = ("_change", "behind", "notices", "nudged")

    def __init__(self) -> None:
        self.notices: list[Notice] = []
        self.behind = False
        self.nudged = False
        self._change: asyncio.Future[None] | None = None

    def next_change(self) -> asyncio.Future[None]:
        self._change = asyncio.get_running_loop().create_future()
        return self._change

    def put(self, notice: Notice) -> None:
        if len(self.notices) < MAX_QUEUED:
            self.notices.append(notice)
            self._changed()
        else:
            self.fall_behind()

    def fall_behind(self) -> None:
        self.notices.clear()
        self.behind = True
        self._changed()

    def nudge(self) -> None:
        self.nudged = True
        self._changed()

    def _changed(self) -> None:
        if self._change and not self._change.done():
            self._change.set_result(None)


class Hub:
    """`run` must be running."""

    def __init__(self) -> None:
        self._inboxes: dict[str, list[Inbox]] = {}

    @contextmanager
    def watch(self, game: str) -> Iterator[Inbox]:
        inbox = Inbox()
        self._inboxes.setdefault(game, []).append(inbox)
        try:
            yield inbox
        finally:
            self._inboxes[game].remove(inbox)
            if not self._inboxes[game]:
                del self._inboxes[game]

    def nudge(self, game: str) -> None:
        for inbox in self._inboxes.get(game, ()):
            inbox.nudge()

    async def run(self, store: Client) -> None:
        await follow(
            store, [keys.feed(partition) for partition in keys.PARTITIONS], self._hand_out, self._missed
        )

    def _hand_out(self, entry: Entry) -> None:
        try:
            notices = decode_notices(entry.body)
        except ValueError:
            log.error("unreadable feed entry", stream=entry.stream, entry=entry.id.decode())
            self._missed([entry.stream])
            return
        for notice in notices:
            for inbox in self._inboxes.get(notice.game, ()):
                inbox.put(notice)

    def _missed(self, feeds: Sequence[str]) -> None:
        for game, inboxes in self._inboxes.items():
            if keys.feed(keys.partition_of(game)) in feeds:
                for inbox in inboxes:
                    inbox.fall_behind()
