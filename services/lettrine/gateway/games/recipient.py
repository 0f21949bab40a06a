"""What the event store's relay needs to know about one socket to a game."""

from collections.abc import Awaitable
from dataclasses import dataclass

import msgspec

from lettrine.eventstore.inbox import Inbox
from lettrine.gateway.chat.routes import table_of
from lettrine.gateway.chat.updates import NUDGE, Delivery, TableFrame
from lettrine.gateway.context import gateway_of
from lettrine.gateway.transport.sockets import Socket, send
from lettrine.messages.game import GameBacklog, ListEvents
from lettrine.messages.views import SeenJoined
from lettrine.streams.envelopes import encode


@dataclass(slots=True)
class GameRecipient:
    """`delivery` is how the socket asked to hear of chat, presence and rematches, if it did."""

    socket: Socket
    game: str
    inbox: Inbox
    delivery: Delivery | None
    _catching_up: bool = True
    _has_caught_up: bool = False

    @property
    def viewer(self) -> str | None:
        return self.socket.user

    async def fetch(self, after: int) -> GameBacklog:
        self._catching_up = True
        backlog = await gateway_of(self.socket).bus.ask(ListEvents(self.game, self.viewer, after))
        if self.viewer and backlog.seat is not None:
            gateway_of(self.socket).presence.seated(self.game, self.viewer, backlog.seat)
        return backlog

    async def with_name(self, text: bytes) -> bytes:
        gateway, joined = gateway_of(self.socket), msgspec.json.decode(text, type=SeenJoined)
        if joined.player == self.viewer and not self._catching_up:
            gateway.presence.seated(self.game, joined.player, joined.seat)
            if self.delivery == "content":
                # The reader may now see the chat.
                self.inbox.fall_behind()
        return encode(await gateway.identities.named_join(joined))

    async def caught_up(self) -> None:
        if self.delivery:
            await gateway_of(self.socket).table_updates.listening(self.game)
        if self.delivery == "content":
            table = await table_of(gateway_of(self.socket), self.game, self.viewer)
            await self.send(encode(TableFrame(*msgspec.structs.astuple(table))))
        elif self.delivery == "nudges" and self._has_caught_up:
            await self.send(NUDGE)
        self._catching_up, self._has_caught_up = False, True

    def send(self, text: bytes) -> Awaitable[None]:
        return send(self.socket, text)
