"""A socket whose reader stops reading until the server can write no more to it."""

import json
import socket
from contextlib import suppress
from pathlib import Path

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

LEGS = 6
"""To the gateway and back, through Docker's port and the proxy."""
# A game's events fit in the kernel's buffers. A refusal repeats the frame's id, and so fills them.
FRAME = json.dumps({"id": "x" * 15_000}).encode()


def _most_in_transit():
    """Return more bytes than the kernel can hold on the way, so that any more must be in the server."""
    limits = [Path(f"/proc/sys/net/ipv4/tcp_{side}mem").read_text().split()[-1] for side in "rw"]
    return (LEGS + 1) * sum(map(int, limits))


class StalledSocket:
    def __init__(self, port, game):
        self._link = socket.socket()
        self._link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        self._link.settimeout(10)
        self._link.connect(("127.0.0.1", port))
        self._protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}/api/v1/games/{game}/live?after=0"))
        self.versions = []
        self._protocol.send_request(self._protocol.connect())
        self._flush()
        while self._protocol.state is State.CONNECTING and self._read():
            pass

    def jam(self):
        """Send frames and read nothing. Tell whether the server stopped taking them."""
        self._link.settimeout(1)
        try:
            for _ in range(_most_in_transit() // len(FRAME)):
                self._protocol.send_text(FRAME)
                self._flush()
        except TimeoutError:
            return True
        return False

    def read_to(self, version):
        """Read again, until that event or until the server hangs up."""
        self._link.settimeout(30)
        with self._link, suppress(ConnectionError):
            while len(self.versions) < version and self._read():
                pass

    def _flush(self):
        self._link.sendall(b"".join(self._protocol.data_to_send()))

    def _read(self):
        data = self._link.recv(1 << 20)
        self._protocol.receive_data(data)
        for frame in self._protocol.events_received():
            if isinstance(frame, Frame) and frame.opcode is Opcode.TEXT:
                self.versions += filter(None, [json.loads(frame.data).get("version")])
        return data
