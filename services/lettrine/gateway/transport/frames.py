"""What a socket to a game or to a room takes in: where to resume, and frames that are each answered."""

from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from msgspec import Struct

from lettrine.errors import Refused, Unavailable
from lettrine.gateway.context import gateway_of
from lettrine.gateway.transport.bodies import MAX_BODY_BYTES, read_json
from lettrine.gateway.transport.problems import too_large
from lettrine.gateway.transport.rates import FRAMES, Allowance
from lettrine.gateway.transport.sockets import Socket, receive, refused_frame, send
from lettrine.streams.envelopes import encode
from lettrine.streams.tracing import begin_trace


class AckFrame(Struct, frozen=True, tag_field="type", tag="ack", omit_defaults=True):
    """`score` comes only with an answer in topping."""

    id: str
    score: int | None = None


class _Identified(Struct):
    id: str


def resumed_from(socket: Socket) -> tuple[int, str | None]:
    """Return the version and the hash of the last event that the socket says it has."""
    after = socket.query_params.get("after", "0")
    if not (after.isascii() and after.isdigit() and len(after) < 10):
        raise Refused("invalid_request", "`after` is the version of the last event that you have, or 0.")
    return int(after), socket.query_params.get("hash") or None


async def answer_frames(socket: Socket, shape: Any, take: Callable[[str, Any], Awaitable[AckFrame]]) -> None:
    """Give `take` the caller and each frame, as a `shape`.

    A frame is answered before the next is read, so that a socket cannot queue up work.
    """
    allowance, enforced = Allowance(FRAMES), gateway_of(socket).rates.enforced
    while (frame := await receive(socket)) is not None:
        begin_trace()
        try:
            if enforced:
                allowance.spend()
            if len(frame) > MAX_BODY_BYTES:
                raise too_large(MAX_BODY_BYTES)
            sent = read_json(frame, shape)
            if socket.user is None:
                raise Refused("unauthenticated", "Open the socket with your token to take turns.")
            reply = encode(await take(socket.user, sent))
        except (Refused, Unavailable) as error:
            reply = encode(refused_frame(_id_in(frame), error))
        await send(socket, reply)
        # Or they would be kept until the next turn.
        frame = sent = reply = b""


def _id_in(frame: bytes) -> str | None:
    try:
        return msgspec.json.decode(frame, type=_Identified).id
    except (ValueError, RecursionError):
        return None
