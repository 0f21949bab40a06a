"""Handing the feed to one gateway's sockets: those that watch a stream, and players' channels."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

import structlog

from lettrine.eventstore.feed import Notice, decode_notices
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.entries import StreamEntry
from lettrine.streams.follow import follow

log = structlog.get_logger(__name__)

MAX_QUEUED = 64


class Inbox:
    """What one socket has yet to send: notices of events, and frames that are outside any log.

    It is `behind` when that cannot be trusted to be complete, and the owning service must be asked.
    A gateway has thousands, so it holds no deque and no event, which take 750 bytes each.
    """

    __slots__ = ("_change", "behind", "queued")

    def __init__(self) -> None:
        self.queued: list[Notice | bytes] = []
        self.behind = True
        self._change: asyncio.Future[None] | None = None

    def next_change(self) -> asyncio.Future[None]:
        self._change = asyncio.get_running_loop().create_future()
        return self._change

    def put(self, item: Notice | bytes) -> None:
        if len(self.queued) < MAX_QUEUED:
            self.queued.append(item)
            self._changed()
        else:
            self.fall_behind()

    def fall_behind(self) -> None:
        self.queued.clear()
        self.behind = True
        self._changed()

    def _changed(self) -> None:
        if self._change and not self._change.done():
            self._change.set_result(None)


class Hub:
    """`run` must be running."""

    def __init__(self) -> None:
        self._by_stream: dict[str, list[Inbox]] = {}
        self._by_player: dict[str, list[Inbox]] = {}

    def watch_stream(self, stream: str) -> AbstractContextManager[Inbox]:
        """Yield an inbox that gets the stream's notices."""
        return _registered(self._by_stream, stream)

    def watch_channel(self, player: str) -> AbstractContextManager[Inbox]:
        """Yield an inbox that gets the frames and notices that any stream addresses to the player."""
        return _registered(self._by_player, player)

    def players(self) -> Iterator[str]:
        """Yield those whose channel is open."""
        return iter(self._by_player)

    async def run(self, store: Client) -> None:
        feeds = [keys.feed(partition) for partition in keys.PARTITIONS]
        await follow(store, feeds, self._hand_out, self._missed)

    def _hand_out(self, entry: StreamEntry) -> None:
        try:
            notices = decode_notices(entry.body)
        except ValueError:
            log.error("unreadable feed entry", stream=entry.stream, entry=entry.id.decode())
            self._missed([entry.stream])
            return
        for notice in notices:
            for inbox in self._by_stream.get(notice.stream, ()):
                inbox.put(notice)
            for player, frame in notice.channels:
                for inbox in self._by_player.get(player, ()):
                    inbox.put(bytes(frame))
            for player in notice.followers:
                for inbox in self._by_player.get(player, ()):
                    inbox.put(notice)

    def _missed(self, feeds: Sequence[str]) -> None:
        watching = [
            inboxes
            for stream, inboxes in self._by_stream.items()
            if keys.feed(keys.partition_of(stream)) in feeds
        ]
        for inboxes in (*watching, *self._by_player.values()):
            for inbox in inboxes:
                inbox.fall_behind()


@contextmanager
def _registered(inboxes: dict[str, list[Inbox]], name: str) -> Iterator[Inbox]:
    inbox = Inbox()
    inboxes.setdefault(name, []).append(inbox)
    try:
        yield inbox
    finally:
        inboxes[name].remove(inbox)
        if not inboxes[name]:
            del inboxes[name]
