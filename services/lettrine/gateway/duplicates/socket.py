"""A room's socket: its events go out, in order, and answers come in."""

from collections.abc import Awaitable
from dataclasses import dataclass
from functools import partial

from litestar import websocket
from litestar.params import FromPath

from lettrine.errors import Refused
from lettrine.eventstore.backlog import Backlog
from lettrine.eventstore.relay import Relay
from lettrine.gateway.context import gateway_of
from lettrine.gateway.duplicates.answers import SentAnswer, send_answer
from lettrine.gateway.duplicates.counts import Wanted, Watcher
from lettrine.gateway.transport.frames import AckFrame, answer_frames, resumed_from
from lettrine.gateway.transport.sockets import Socket, send, serve_after_routing, until_one_ends
from lettrine.messages.ids import checked_room_id
from lettrine.messages.rooms import ListRoomEvents
from lettrine.streams.bus import Bus

_COUNTS: dict[str | None, Wanted | None] = {None: None, "waiting": "waiting", "always": "always"}


@dataclass(slots=True)
class RoomRecipient:
    """What the event store's relay needs to know about one socket to a room."""

    socket: Socket
    room: str
    counts: Watcher | None

    @property
    def viewer(self) -> str | None:
        return self.socket.user

    async def fetch(self, after: int) -> Backlog:
        return await gateway_of(self.socket).bus.ask(ListRoomEvents(self.room, self.viewer, after))

    async def with_name(self, text: bytes) -> bytes:
        """No event of a room names a player."""
        return text

    async def caught_up(self) -> None:
        if self.counts:
            self.counts.told = b""

    def send(self, text: bytes) -> Awaitable[None]:
        return send(self.socket, text)


@websocket("/duplicates/{id:str}/live")
async def live_room(socket: Socket, id: FromPath[str]) -> None:
    """Send the events after `after`, then each new one, and take answers."""
    serve_after_routing(socket, partial(_serve, socket, id))


async def _serve(socket: Socket, id: str) -> None:
    gateway, room, counts = gateway_of(socket), checked_room_id(id), socket.query_params.get("counts")
    after, tip = resumed_from(socket)
    if counts not in _COUNTS:
        raise Refused("invalid_request", "`counts` is `waiting` or `always`.")
    with (
        gateway.hub.watch_stream(room) as inbox,
        gateway.room_counter.watch(room, inbox, _COUNTS[counts]) as watcher,
    ):
        relay = Relay(RoomRecipient(socket, room, watcher), inbox, gateway.pacer, after, tip)
        answers = answer_frames(socket, SentAnswer, partial(_take_answer, gateway.bus, room))
        await until_one_ends(socket, relay.run(), answers)


async def _take_answer(bus: Bus, room: str, player: str, sent: SentAnswer) -> AckFrame:
    return AckFrame(sent.id, (await send_answer(bus, room, player, sent)).score)


ROUTES = (live_room,)
