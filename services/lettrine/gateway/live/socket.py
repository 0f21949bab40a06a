"""The route of the live socket."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from litestar import WebSocket, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import FromPath
from msgspec import Struct

from lettrine.gateway import guards
from lettrine.gateway.bodies import read_json
from lettrine.gateway.context import gateway_of
from lettrine.gateway.limits import FRAMES, MAX_BODY_BYTES, Allowance
from lettrine.gateway.live.relay import Diverged, Relay
from lettrine.gateway.problems import problem_of, too_large
from lettrine.gateway.turns import SentTurn, command_for
from lettrine.messages.ids import checked_game_id
from lettrine.messages.requests import Act
from lettrine.rules.refusal import Refused
from lettrine.streams.connection import Unavailable
from lettrine.streams.envelopes import encode
from lettrine.streams.tracing import begin_trace

Socket = WebSocket[str | None, None, Any]

NORMAL, POLICY_VIOLATION, TRY_AGAIN_LATER = 1000, 1008, 1013


class Ack(Struct, frozen=True, tag_field="type", tag="ack"):
    id: str


class Refusal(Struct, frozen=True, tag_field="type", tag="refused", omit_defaults=True):
    """`id` is null when it is the socket that is refused, or a frame with no readable id."""

    id: str | None
    code: str
    detail: str
    words: tuple[str, ...] | None = None


class Resync(Struct, frozen=True, tag_field="type", tag="resync"):
    pass


class _Identified(Struct):
    id: str


@websocket("/games/{id:str}/live")
async def live(socket: Socket, id: FromPath[str]) -> None:
    """Send the events after `after`, then each new one, and take turns."""
    # A refused handshake tells a browser nothing, so the socket is opened first.
    await socket.accept()
    with suppress(WebSocketDisconnect, OSError):
        try:
            await guards.anyone(socket)
            await _serve(socket, checked_game_id(id))
        except Diverged:
            await _close(socket, Resync(), NORMAL)
        except (Refused, Unavailable) as error:
            code = POLICY_VIOLATION if isinstance(error, Refused) else TRY_AGAIN_LATER
            await _close(socket, _refusal(None, error), code)
    # These refer back to the socket. Left so, an old one would keep its memory until a full collection.
    del socket.receive, socket.send


async def _serve(socket: Socket, game: str) -> None:
    gateway, query = gateway_of(socket), socket.query_params
    after, tip, nudges = query.get("after", "0"), query.get("hash") or None, query.get("nudges") == "1"
    if not (after.isascii() and after.isdigit() and len(after) < 10):
        raise Refused("invalid_request", "`after` is the version of the last event that you have, or 0.")
    with (
        gateway.capacity.holding(guards.address_of(socket)),
        gateway.hub.watch(game) as inbox,
        gateway.tables.attending(game, socket.user),
    ):
        relay = Relay(gateway, partial(_send, socket), inbox, game, socket.user, int(after), tip, nudges)
        inbox.fall_behind()
        tasks: list[asyncio.Future[None]] = [
            asyncio.create_task(relay.run()),
            asyncio.create_task(_take_turns(socket, game)),
        ]
        if socket.user:
            tasks.append(gateway.holders.hold(guards.token_of(socket)))
        try:
            await asyncio.gather(*(await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0])
        finally:
            # A failed task refers to this frame, which must not hold it in return.
            while tasks:
                tasks.pop().cancel()


async def _take_turns(socket: Socket, game: str) -> None:
    """Answer each frame before reading the next, so that a socket cannot queue up work."""
    allowance = Allowance(FRAMES)
    while (frame := await _receive(socket)) is not None:
        await _send(socket, encode(await _answer(socket, game, frame, allowance)))


async def _receive(socket: Socket) -> bytes | None:
    message = await socket.receive()
    if message["type"] != "websocket.receive":
        return None
    return (message.get("text") or "").encode() or message.get("bytes") or b""


async def _answer(socket: Socket, game: str, frame: bytes, allowance: Allowance) -> Ack | Refusal:
    gateway, asked = gateway_of(socket), time.monotonic()
    begin_trace()
    try:
        if gateway.limits.enforced:
            allowance.spend()
        if len(frame) > MAX_BODY_BYTES:
            raise too_large(MAX_BODY_BYTES)
        turn = read_json(frame, SentTurn)
        if socket.user is None:
            raise Refused("unauthenticated", "Open the socket with your token to take turns.")
        await gateway.bus.ask("game", Act(game, command_for(socket.user, turn), False), type(None))
    except (Refused, Unavailable) as error:
        return _refusal(_id_in(frame), error)
    gateway.bus.tally.time("turn_seconds", time.monotonic() - asked)
    return Ack(turn.id)


def _id_in(frame: bytes) -> str | None:
    try:
        return msgspec.json.decode(frame, type=_Identified).id
    except (ValueError, RecursionError):
        return None


def _refusal(turn_id: str | None, error: Exception) -> Refusal:
    problem = problem_of(error)
    return Refusal(turn_id, problem.code, problem.detail, problem.words)


async def _send(socket: Socket, text: bytes) -> None:
    await socket.send({"type": "websocket.send", "text": text.decode(), "bytes": None})


async def _close(socket: Socket, last_word: Resync | Refusal, code: int) -> None:
    await _send(socket, encode(last_word))
    await socket.close(code)
