"""Whether the proxy that players come through is answering."""

import asyncio
import socket
from contextlib import closing, suppress

import structlog

log = structlog.get_logger(__name__)

PATIENCE_SECONDS = 1.5
# HTTP's own ping, which a proxy answers itself. A connection alone would not do: a frozen one accepts it.
_PING = b"OPTIONS * HTTP/1.0\r\n\r\n"


class Proxy:
    def __init__(self, address: str) -> None:
        """`address` is HOST:PORT."""
        host, _, self._port = address.rpartition(":")
        self._host = host.strip("[]")
        self._answered = True

    async def answers(self) -> bool:
        answered = await self._ping()
        if answered and not self._answered:
            log.info("the proxy answers, so clocks run")
        elif self._answered and not answered:
            log.warning("the proxy does not answer, so clocks stop", host=self._host, port=self._port)
        self._answered = answered
        return answered

    async def _ping(self) -> bool:
        try:
            # With no time limit: a look-up that is given up keeps its thread, which Redis's look-ups need.
            found = await asyncio.get_running_loop().getaddrinfo(
                self._host, self._port, type=socket.SOCK_STREAM
            )
        except (OSError, UnicodeError):
            return False
        for *_, (host, port, *_) in found:
            with suppress(OSError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    reader, writer = await asyncio.open_connection(str(host), int(port))
                    with closing(writer):
                        writer.write(_PING)
                        if await reader.read(1024):
                            return True
        return False
