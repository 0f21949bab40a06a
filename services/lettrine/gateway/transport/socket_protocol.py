"""uvicorn's WebSocket protocol, less what makes thousands of open sockets costly.

uvicorn keeps each handshake's request and response, and has a queue and an event made of five deques.
It also stops and starts reading around every frame.
"""

import asyncio
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN
from websockets.server import ServerProtocol


class _Messages:
    """What uvicorn uses of a queue, for one reader."""

    __slots__ = ("_messages", "reader")

    def __init__(self) -> None:
        self._messages: list[Any] = []
        self.reader: asyncio.Future[None] | None = None

    def put_nowait(self, message: Any) -> None:
        self._messages.append(message)
        if self.reader and not self.reader.done():
            self.reader.set_result(None)

    def empty(self) -> bool:
        return not self._messages

    async def get(self) -> Any:
        if not self._messages:
            self.reader = asyncio.get_running_loop().create_future()
            await self.reader
        return self._messages.pop(0)


class SocketProtocol(WebSocketsSansIOProtocol):
    # Past 30 attributes, Python gives an object a whole dictionary of its own.
    __slots__ = (
        "app",
        "config",
        "conn",
        "loop",
        "queue",
        "request",
        "response",
        "scope",
        "tasks",
        "writable",
    )

    queue: _Messages  # type: ignore[assignment]

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.queue = _Messages()
        self.writable = _ALWAYS_WRITABLE

    def start_keepalive(self) -> None:
        """uvicorn calls this as the handshake ends."""
        super().start_keepalive()
        self.conn.parser.close()
        self.conn = ServerProtocol(state=OPEN, max_size=self.config.ws_max_size, logger=self.logger)
        del self.request, self.response

    def send_receive_event_to_app(self) -> None:
        """Reading need not pause for a frame that the application is already waiting for."""
        is_awaited = not self.read_paused and self.queue.reader is not None and not self.queue.reader.done()
        self.read_paused |= is_awaited
        super().send_receive_event_to_app()
        self.read_paused &= not is_awaited

    def pause_writing(self) -> None:
        self.writable = asyncio.Event()

    def resume_writing(self) -> None:
        self.writable.set()
        self.writable = _ALWAYS_WRITABLE


_ALWAYS_WRITABLE = asyncio.Event()
_ALWAYS_WRITABLE.set()
