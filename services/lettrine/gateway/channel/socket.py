"""The route of a player's channel. What it is told of games is decided in `game_model/player_lists.py`."""

from functools import partial

import msgspec
from litestar import websocket
from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.eventstore.feed import Notice
from lettrine.eventstore.relay import empty_inbox
from lettrine.gateway.context import gateway_of
from lettrine.gateway.transport.sockets import (
    Socket,
    send,
    serve_after_routing,
    take_no_frames,
    until_one_ends,
)
from lettrine.messages.channel import ChangeFrame, GamesFrame, QueueFrame, turn_frame
from lettrine.messages.game import ListOpenGames
from lettrine.streams.envelopes import encode

_decode = msgspec.json.Decoder(ChangeFrame | QueueFrame).decode


@websocket("/me/live")
async def my_channel(socket: Socket) -> None:
    """Send the caller's games and invitations, then each change to them or to their ticket."""
    serve_after_routing(socket, partial(_serve, socket))


async def _serve(socket: Socket) -> None:
    gateway, player = gateway_of(socket), socket.user
    if player is None:
        raise Refused("unauthenticated", "Open the socket with your token.")
    # By game, the version that the last whole list showed. Older frames may still be on their way.
    listed: dict[str, int] = {}

    async def send_all_games() -> None:
        views = await gateway.identities.named_views(await gateway.bus.ask(ListOpenGames(player)))
        listed.clear()
        listed.update({view.id: view.version for view in views})
        await send(socket, encode(GamesFrame(views)))

    async def send_change(change: Notice | bytes) -> None:
        if isinstance(change, Notice):
            if change.version > listed.get(change.stream, 0):
                await send(socket, encode(turn_frame(change, player)))
        elif isinstance(frame := _decode(change), QueueFrame):
            await send(socket, change)
        elif frame.view.version > listed.get(frame.game, 0):
            await send(socket, encode(replace(frame, view=await gateway.identities.named_view(frame.view))))

    with gateway.hub.watch_channel(player) as inbox:
        await until_one_ends(socket, empty_inbox(inbox, send_all_games, send_change), take_no_frames(socket))


ROUTES = (my_channel,)
