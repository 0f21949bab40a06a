"""A tournament's socket: its overview goes out at once, and again whenever it changes."""

from functools import partial

from litestar import websocket
from litestar.params import FromPath

from lettrine.eventstore.inbox import Inbox
from lettrine.gateway.context import gateway_of
from lettrine.gateway.transport.sockets import (
    Socket,
    send,
    serve_after_routing,
    take_no_frames,
    until_one_ends,
)
from lettrine.messages.ids import checked_tournament_id
from lettrine.messages.tournaments import ShowTournament


@websocket("/tournaments/{id:str}/live")
async def live_tournament(socket: Socket, id: FromPath[str]) -> None:
    """Send the tournament's overview, then each new one."""
    serve_after_routing(socket, partial(_serve, socket, id))


async def _serve(socket: Socket, id: str) -> None:
    gateway = gateway_of(socket)
    await gateway.bus.ask(ShowTournament(checked_tournament_id(id), socket.user))
    with gateway.overviews.watch(id) as inbox:
        await until_one_ends(socket, _send_overviews(socket, inbox), take_no_frames(socket))


async def _send_overviews(socket: Socket, inbox: Inbox) -> None:
    while True:
        if inbox.queued and isinstance(frame := inbox.queued.pop(), bytes):
            await send(socket, frame)
        else:
            await inbox.next_change()


ROUTES = (live_tournament,)
