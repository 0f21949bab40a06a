"""What every socket has in common: who opened it, how it is refused, and how it ends."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from litestar import WebSocket
from litestar.exceptions import WebSocketDisconnect
from msgspec import Struct

from lettrine.errors import Conflict, Refused, Unavailable
from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.transport.problems import problem_of
from lettrine.streams.envelopes import encode

Socket = WebSocket[str | None, None, Any]

NORMAL, POLICY_VIOLATION, TRY_AGAIN_LATER = 1000, 1008, 1013


class RefusedFrame(Struct, frozen=True, tag_field="type", tag="refused", omit_defaults=True):
    """`id` is null when it is the socket that is refused, or a frame with no readable id."""

    id: str | None
    code: str
    detail: str
    words: tuple[str, ...] | None = None


class ResyncFrame(Struct, frozen=True, tag_field="type", tag="resync"):
    pass


async def serve_socket(socket: Socket, serve: Callable[[], Awaitable[None]]) -> None:
    """Open the socket, find out who is calling, and `serve` them. If that raises, say why and close."""
    # A refused handshake tells a browser nothing, so the socket is opened first.
    await socket.accept()
    with suppress(WebSocketDisconnect, OSError):
        try:
            await guards.anyone(socket)
            with gateway_of(socket).capacity.holding(guards.address_of(socket)):
                await serve()
        except Conflict:
            await _close(socket, ResyncFrame(), NORMAL)
        except (Refused, Unavailable) as error:
            code = POLICY_VIOLATION if isinstance(error, Refused) else TRY_AGAIN_LATER
            await _close(socket, refused_frame(None, error), code)
    # These refer back to the socket. Left so, an old one would keep its memory until a full collection.
    del socket.receive, socket.send


async def until_one_ends(socket: Socket, *loops: Coroutine[Any, Any, None]) -> None:
    """Run `loops` side by side, until one of them ends or the socket's token does."""
    tasks: list[asyncio.Future[None]] = [asyncio.create_task(loop) for loop in loops]
    if socket.user:
        tasks.append(gateway_of(socket).token_revocation.watch(guards.token_of(socket)))
    try:
        await asyncio.gather(*(await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0])
    finally:
        # A failed task refers to this frame, which must not hold it in return.
        while tasks:
            tasks.pop().cancel()


async def receive(socket: Socket) -> bytes | None:
    """Return the next frame, or None once the socket has closed."""
    message = await socket.receive()
    if message["type"] != "websocket.receive":
        return None
    return (message.get("text") or "").encode() or message.get("bytes") or b""


async def take_no_frames(socket: Socket) -> None:
    """Return once the socket has closed."""
    if await receive(socket) is not None:
        raise Refused("invalid_request", "This socket takes no frames. Send turns on the game's own.")


async def send(socket: Socket, text: bytes) -> None:
    await socket.send({"type": "websocket.send", "text": text.decode(), "bytes": None})


def refused_frame(frame_id: str | None, error: Exception) -> RefusedFrame:
    problem = problem_of(error)
    return RefusedFrame(frame_id, problem.code, problem.detail, problem.words)


async def _close(socket: Socket, last_frame: ResyncFrame | RefusedFrame, code: int) -> None:
    await send(socket, encode(last_frame))
    await socket.close(code)
