"""A game's socket: its events go out, in order, and turns come in."""

import time
from functools import partial

import msgspec
from litestar import websocket
from litestar.params import FromPath
from msgspec import Struct

from lettrine.errors import Refused, Unavailable
from lettrine.eventstore.relay import Relay
from lettrine.gateway.chat.updates import Delivery
from lettrine.gateway.context import gateway_of
from lettrine.gateway.games.recipient import GameRecipient
from lettrine.gateway.games.turns import SentTurn, command_for
from lettrine.gateway.transport.bodies import MAX_BODY_BYTES, read_json
from lettrine.gateway.transport.problems import too_large
from lettrine.gateway.transport.rates import FRAMES, Allowance
from lettrine.gateway.transport.sockets import (
    RefusedFrame,
    Socket,
    receive,
    refused_frame,
    send,
    serve_socket,
    until_one_ends,
)
from lettrine.messages.game import TakeTurn
from lettrine.messages.ids import checked_game_id
from lettrine.streams.envelopes import encode
from lettrine.streams.tracing import begin_trace


class AckFrame(Struct, frozen=True, tag_field="type", tag="ack"):
    id: str


class _Identified(Struct):
    id: str


@websocket("/games/{id:str}/live")
async def live(socket: Socket, id: FromPath[str]) -> None:
    """Send the events after `after`, then each new one, and take turns."""
    await serve_socket(socket, partial(_serve, socket, id))


async def _serve(socket: Socket, id: str) -> None:
    gateway, query, game = gateway_of(socket), socket.query_params, checked_game_id(id)
    after, tip = query.get("after", "0"), query.get("hash") or None
    if not (after.isascii() and after.isdigit() and len(after) < 10):
        raise Refused("invalid_request", "`after` is the version of the last event that you have, or 0.")
    delivery: Delivery | None = (
        "content" if query.get("table") == "1" else "nudges" if query.get("nudges") == "1" else None
    )
    with (
        gateway.hub.watch_stream(game) as inbox,
        gateway.presence.attending(game, socket.user),
        gateway.table_updates.watch(game, inbox, socket.user, delivery),
    ):
        relay = Relay(GameRecipient(socket, game, inbox, delivery), inbox, gateway.pacer, int(after), tip)
        await until_one_ends(socket, relay.run(), _take_turns(socket, game))


async def _take_turns(socket: Socket, game: str) -> None:
    """Answer each frame before reading the next, so that a socket cannot queue up work."""
    allowance = Allowance(FRAMES)
    while (frame := await receive(socket)) is not None:
        await send(socket, encode(await _answer(socket, game, frame, allowance)))


async def _answer(socket: Socket, game: str, frame: bytes, allowance: Allowance) -> AckFrame | RefusedFrame:
    gateway, asked = gateway_of(socket), time.monotonic()
    begin_trace()
    try:
        if gateway.rates.enforced:
            allowance.spend()
        if len(frame) > MAX_BODY_BYTES:
            raise too_large(MAX_BODY_BYTES)
        turn = read_json(frame, SentTurn)
        if socket.user is None:
            raise Refused("unauthenticated", "Open the socket with your token to take turns.")
        await gateway.bus.ask(TakeTurn(game, command_for(socket.user, turn)))
    except (Refused, Unavailable) as error:
        return refused_frame(_id_in(frame), error)
    gateway.bus.counters.time("turn_seconds", time.monotonic() - asked)
    return AckFrame(turn.id)


def _id_in(frame: bytes) -> str | None:
    try:
        return msgspec.json.decode(frame, type=_Identified).id
    except (ValueError, RecursionError):
        return None


ROUTES = (live,)
