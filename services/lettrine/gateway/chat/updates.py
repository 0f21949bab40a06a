"""Pushing chat, presence and offers to the game's sockets that asked for them."""

import asyncio
from collections.abc import Container
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Literal, NamedTuple

import msgspec
import structlog
from msgspec import Struct, UnsetType

from lettrine.errors import Unavailable
from lettrine.eventstore.inbox import Inbox
from lettrine.gateway.chat.announcements import (
    Announcement,
    CallOffOffered,
    LineSaid,
    PresenceChanged,
    RematchOffered,
    WordProposed,
)
from lettrine.gateway.chat.lines import ChatLine
from lettrine.gateway.chat.presence import Presence
from lettrine.messages.game import CallOffOffer, ProposedWord
from lettrine.registration import Registration
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client
from lettrine.streams.envelopes import encode
from lettrine.streams.listener import Listener

log = structlog.get_logger(__name__)

PRESENCE_GAP_SECONDS = 0.5
"""However fast a player comes and goes, those who watch hear of it no more often than this."""
NUDGE = b'{"type":"nudge"}'

Delivery = Literal["content", "nudges"]
"""A socket gets the changes themselves, or is only told to fetch `/table` again."""

_decode = msgspec.json.Decoder(Announcement).decode


class TableFrame(Struct, frozen=True, tag_field="type", tag="table"):
    connected: list[bool]
    chat: list[ChatLine]
    rematch: str | None
    call_off: CallOffOffer | UnsetType
    proposed_words: list[ProposedWord] | UnsetType


class PresenceFrame(Struct, frozen=True, tag_field="type", tag="presence"):
    seat: int
    connected: bool


class ChatFrame(ChatLine, frozen=True, tag_field="type", tag="chat"):
    pass


class RematchFrame(Struct, frozen=True, tag_field="type", tag="rematch"):
    game: str


class CallOffFrame(CallOffOffer, frozen=True, tag_field="type", tag="call_off"):
    pass


class ProposedWordFrame(ProposedWord, frozen=True, tag_field="type", tag="proposed_word"):
    pass


class _Watcher(NamedTuple):
    inbox: Inbox
    viewer: str | None
    delivery: Delivery


class TableUpdates:
    """`run` must be running."""

    def __init__(self, bus: Bus, presence: Presence) -> None:
        self._bus = bus
        self._presence = presence
        self._watchers: dict[str, list[_Watcher]] = {}
        self._presence_changes: set[PresenceChanged] = set()
        self._presence_changed = asyncio.Event()
        self._listeners = {
            client: Listener(
                client, "", partial(self._feeds_on, client), self._take, partial(self._missed, client)
            )
            for client in bus.clients
        }

    def watch(
        self, game: str, inbox: Inbox, viewer: str | None, delivery: Delivery | None
    ) -> AbstractContextManager[None]:
        if delivery is None:
            return nullcontext()
        watcher = _Watcher(inbox, viewer, delivery)
        if game not in self._watchers:
            self._listener_of(game).want(keys.table_feed(game), True)
        self._watchers.setdefault(game, []).append(watcher)
        return Registration(None, self._leave, game, watcher)

    async def listening(self, game: str) -> None:
        """Return once no change to a table that is watched can be missed."""
        await self._listener_of(game).in_effect()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._push_presence())
            for listener in self._listeners.values():
                tasks.create_task(listener.run())

    def _leave(self, game: str, watcher: _Watcher) -> None:
        self._watchers[game].remove(watcher)
        if not self._watchers[game]:
            del self._watchers[game]
            self._listener_of(game).want(keys.table_feed(game), False)

    def _listener_of(self, game: str) -> Listener:
        return self._listeners[self._bus.client_for(game)]

    def _games_on(self, client: Client) -> list[str]:
        return [game for game in self._watchers if self._bus.client_for(game) is client]

    def _feeds_on(self, client: Client) -> list[str]:
        return [keys.table_feed(game) for game in self._games_on(client)]

    def _take(self, feed: str, message: bytes) -> None:
        try:
            announcement = _decode(message)
        except ValueError:
            log.error("unreadable table update", feed=feed)
            return
        if announcement.game not in self._watchers:
            return
        match announcement:
            case PresenceChanged():
                self._presence_changes.add(announcement)
                self._presence_changed.set()
            case LineSaid(game, line, readers):
                self._push(game, ChatFrame(line.seat, line.text, line.at), only=readers)
            case RematchOffered(game, rematch):
                self._push(game, RematchFrame(rematch))
            case CallOffOffered(game, offer, readers):
                self._push(game, CallOffFrame(offer.seats, offer.until_turn), only=readers)
            case WordProposed(game, proposed, readers):
                self._push(game, ProposedWordFrame(proposed.word, proposed.seats), only=readers)

    def _missed(self, client: Client) -> None:
        self._presence.record_all_again()
        client.send("UNLINK", keys.OLDER_TABLE_UPDATES)
        for game in self._games_on(client):
            self._fall_behind(game)

    def _fall_behind(self, game: str) -> None:
        for watcher in self._watchers.get(game, ()):
            watcher.inbox.fall_behind()

    async def _push_presence(self) -> None:
        async def push(change: PresenceChanged) -> None:
            try:
                connected = await self._presence.is_connected(change.game, change.player)
            except Unavailable:
                self._fall_behind(change.game)
            else:
                self._push(change.game, PresenceFrame(change.seat, connected))

        while await self._presence_changed.wait():
            self._presence_changed.clear()
            changes, self._presence_changes = self._presence_changes, set()
            await asyncio.gather(*map(push, changes))
            await asyncio.sleep(PRESENCE_GAP_SECONDS)

    def _push(self, game: str, frame: Struct, only: Container[str | None] | None = None) -> None:
        text = encode(frame)
        for inbox, viewer, delivery in self._watchers.get(game, ()):
            if only is not None and viewer not in only:
                continue
            if delivery == "content":
                inbox.put(text)
            elif NUDGE not in inbox.queued:
                inbox.put(NUDGE)
