"""Handing the feed to one gateway's sockets: those that watch a stream, and players' channels.

A gateway subscribes only to what its sockets watch, so other gateways' games cost it nothing.
"""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial

import structlog

from lettrine.errors import Unavailable
from lettrine.eventstore.feed import read_publication
from lettrine.eventstore.inbox import Inbox
from lettrine.registration import Registration
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.listener import Listener

log = structlog.get_logger(__name__)


class Hub:
    """`run` must be running."""

    def __init__(self) -> None:
        self._by_feed: dict[str, list[Inbox]] = {}
        self._by_player: dict[str, list[Inbox]] = {}
        self._listeners: dict[int, Listener] = {}
        self._listening_in = [partial(self._listening, (partition,)) for partition in keys.PARTITIONS]

    def watch_stream(self, stream: str) -> Registration[Inbox]:
        """Give an inbox that gets the stream's notices."""
        feed, partition = keys.stream_feed(stream), keys.partition_of(stream)
        inbox = Inbox(self._listening_in[partition])
        if _register(self._by_feed, feed, inbox) and self._listeners:
            self._listeners[partition].want(feed, True)
        return Registration(inbox, self._leave_stream, feed, partition, inbox)

    def watch_channel(self, player: str) -> Registration[Inbox]:
        """Give an inbox that gets the frames and notices that any stream addresses to the player."""
        inbox = Inbox(partial(self._listening, keys.PARTITIONS))
        if _register(self._by_player, player, inbox):
            self._want_player(player, True)
        return Registration(inbox, self._leave_channel, player, inbox)

    def players(self) -> Iterator[str]:
        """Yield those whose channel is open."""
        return iter(self._by_player)

    async def run(self, store: Client) -> None:
        """Listen on one connection, or in a cluster on one for each partition."""
        partitions = {keys.latest_time(partition): partition for partition in keys.PARTITIONS}
        async with asyncio.TaskGroup() as tasks:
            for together in await store.topology.by_slot(list(partitions)):
                served = [partitions[key] for key in together]
                wanted, missed = partial(self._feeds_in, served), partial(self._missed, served)
                listener = Listener(store, together[0], wanted, self._hand_out, missed)
                self._listeners |= dict.fromkeys(served, listener)
                tasks.create_task(listener.run())

    def _leave_stream(self, feed: str, partition: int, inbox: Inbox) -> None:
        if _unregister(self._by_feed, feed, inbox) and self._listeners:
            self._listeners[partition].want(feed, False)

    def _leave_channel(self, player: str, inbox: Inbox) -> None:
        if _unregister(self._by_player, player, inbox):
            self._want_player(player, False)

    def _want_player(self, player: str, is_wanted: bool) -> None:
        """An append can publish only in its own partition, so a player has a feed in each."""
        for partition, listener in self._listeners.items():
            listener.want(keys.player_feed(player, partition), is_wanted)

    async def _listening(self, partitions: Sequence[int]) -> None:
        if not self._listeners:
            raise Unavailable("Redis has not answered yet")
        for listener in {self._listeners[partition] for partition in partitions}:
            await listener.in_effect()

    def _stream_feeds_in(self, partitions: Sequence[int]) -> list[str]:
        return [feed for feed in self._by_feed if keys.partition_of(keys.stream_in(feed)) in partitions]

    def _feeds_in(self, partitions: Sequence[int]) -> list[str]:
        of_players = [keys.player_feed(player, each) for player in self._by_player for each in partitions]
        return self._stream_feeds_in(partitions) + of_players

    def _hand_out(self, feed: str, message: bytes) -> None:
        inboxes = self._by_feed.get(feed) or self._by_player.get(keys.player_in_feed(feed)) or []
        try:
            item = read_publication(message)
        except ValueError:
            log.error("unreadable message in a feed", feed=feed)
            for inbox in inboxes:
                inbox.fall_behind()
            return
        for inbox in inboxes:
            inbox.put(item)

    def _missed(self, partitions: Sequence[int]) -> None:
        watching = [self._by_feed[feed] for feed in self._stream_feeds_in(partitions)]
        for inboxes in (*watching, *self._by_player.values()):
            for inbox in inboxes:
                inbox.fall_behind()


def _register(inboxes: dict[str, list[Inbox]], name: str, inbox: Inbox) -> bool:
    """Tell whether it is the first of its name."""
    inboxes.setdefault(name, []).append(inbox)
    return len(inboxes[name]) == 1


def _unregister(inboxes: dict[str, list[Inbox]], name: str, inbox: Inbox) -> bool:
    """Tell whether it was the last."""
    inboxes[name].remove(inbox)
    if not inboxes[name]:
        del inboxes[name]
    return name not in inboxes
