"""What every socket has in common: who opened it, how it is refused, and how it ends."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from litestar import WebSocket
from litestar.enums import ScopeType
from litestar.types import ASGIApp, Empty, Receive, Scope, Send
from litestar.utils.scope.state import ScopeState
from msgspec import Struct

from lettrine.errors import Conflict, Refused, Unavailable
from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.transport.problems import problem_of
from lettrine.streams.envelopes import encode

Socket = WebSocket[str | None, None, Any]

NORMAL, POLICY_VIOLATION, TRY_AGAIN_LATER = 1000, 1008, 1013
_TO_SERVE = "socket_to_serve"


class RefusedFrame(Struct, frozen=True, tag_field="type", tag="refused", omit_defaults=True):
    """`id` is null when it is the socket that is refused, or a frame with no readable id."""

    id: str | None
    code: str
    detail: str
    words: tuple[str, ...] | None = None


class ResyncFrame(Struct, frozen=True, tag_field="type", tag="resync"):
    pass


def serve_after_routing(socket: Socket, serve: Callable[[], Awaitable[None]]) -> None:
    """Have the socket opened, its caller found and then `serve` called, once its route has returned."""
    socket.scope["state"][_TO_SERVE] = socket, serve


def serving_sockets(app: ASGIApp) -> ASGIApp:
    """Let Litestar only route a socket. Its calls would hold memory for hours, and slow every frame."""

    async def route_and_serve(scope: Scope, receive: Receive, send: Send) -> None:
        await app(scope, receive, send)
        if _TO_SERVE in scope["state"]:
            socket, serve = scope["state"].pop(_TO_SERVE)
            socket.receive, socket.send = receive, send
            await _open_and_serve(socket, serve)

    def call(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        return (route_and_serve if scope["type"] == ScopeType.WEBSOCKET else app)(scope, receive, send)

    return call


async def _open_and_serve(socket: Socket, serve: Callable[[], Awaitable[None]]) -> None:
    """If `serve` raises, say why and close."""
    # A refused handshake tells a browser nothing, so the socket is opened first.
    await socket.accept()
    with suppress(OSError):
        try:
            await guards.anyone(socket)
            with gateway_of(socket).capacity.holding(guards.address_of(socket)):
                await serve()
        except Conflict:
            await _close(socket, ResyncFrame(), NORMAL)
        except (Refused, Unavailable) as error:
            code = POLICY_VIOLATION if isinstance(error, Refused) else TRY_AGAIN_LATER
            await _close(socket, refused_frame(None, error), code)


async def until_one_ends(socket: Socket, *loops: Coroutine[Any, Any, None]) -> None:
    """Run `loops` side by side, until one of them ends or the socket's token does."""
    tasks: list[asyncio.Future[None]] = [asyncio.create_task(loop) for loop in loops]
    if socket.user:
        tasks.append(gateway_of(socket).token_revocation.watch(guards.token_of(socket)))
    _forget_headers(socket)
    try:
        await _first_to_end(tasks)
    finally:
        # A failed task refers to this frame, which must not hold it in return.
        while tasks:
            tasks.pop().cancel()


def _first_to_end(tasks: list[asyncio.Future[None]]) -> asyncio.Future[None]:
    """Return what ends as the first of `tasks` does. `asyncio.wait` would take a kilobyte more."""
    first, context = asyncio.get_running_loop().create_future(), contextvars.Context()
    pass_on = partial(_pass_on_ending, first)
    for task in tasks:
        task.add_done_callback(pass_on, context=context)
    return first


def _pass_on_ending(first: asyncio.Future[None], task: asyncio.Future[None]) -> None:
    if first.done():
        return
    if not task.cancelled() and (error := task.exception()):
        first.set_exception(error)
    else:
        first.set_result(None)


def _forget_headers(socket: Socket) -> None:
    """They have served their purpose, and would take several kilobytes for as long as the socket lasts."""
    socket.scope["headers"], ScopeState.from_scope(socket.scope).headers = [], Empty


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
