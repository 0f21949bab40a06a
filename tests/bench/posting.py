"""The least HTTP that the players need. A full client would cost more than the server it measures."""

import asyncio
import json


class Poster:
    def __init__(self, port):
        self.port = port
        self._idle = []

    async def post(self, path, body, token=None):
        status, answer = await self.request("POST", path, json.dumps(body), token)
        assert status < 300, answer
        return json.loads(answer)

    async def request(self, method, path, content="", token=None):
        """Return the status and the body."""
        while self._idle and self._idle[-1][0].at_eof():
            self._idle.pop()[1].close()
        reader, writer = (
            self._idle.pop() if self._idle else await asyncio.open_connection("127.0.0.1", self.port)
        )
        signed = f"Authorization: Bearer {token}\r\n" if token else ""
        head = f"{method} /api/v1{path} HTTP/1.1\r\nHost: bench\r\n"
        head += f"{signed}Content-Length: {len(content)}\r\n\r\n"
        writer.write((head + content).encode())
        headers = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(headers.partition(b"content-length: ")[2].split()[0]))
        self._idle.append((reader, writer))
        return int(headers.split()[1]), answer

    def rest(self):
        """Close the idle connections."""
        while self._idle:
            self._idle.pop()[1].close()
