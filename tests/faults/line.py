"""One player's socket, resumed whenever it drops, and held to no gap and no repeat."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.faults.player import RETRY_SECONDS, Refusal

ANSWER_SECONDS = 6


class Line:
    """`run` must be running. `standing` is the last event that says whose turn it is, or a room's last."""

    def __init__(self, player, played, ledger, kind="games"):
        self._kind = kind
        self._player, self._game, self._ledger = player, played.game, ledger
        self._heard = []
        played.heard.append(self._heard)
        self.standing = {}
        self._socket = None
        self._answers = {}
        self._changed = asyncio.Event()

    async def run(self):
        site = str(self._player.http.base_url).replace("http", "ws", 1)
        options = {"compression": None, "proxy": None, "ping_interval": 5, "ping_timeout": 5}
        while True:
            query = "after={}&hash={}".format(*self._heard[-1]) if self._heard else "after=0"
            address = f"{site}{self._kind}/{self._game}/live?{query}"
            with suppress(WebSocketException, OSError):
                async with connect(
                    address, additional_headers=self._player.headers, close_timeout=0.1, **options
                ) as self._socket:
                    self._changed.set()
                    async for text in self._socket:
                        self._take(json.loads(text))
                        self._changed.set()
            self._socket = None
            self._changed.set()
            self._ledger.reconnections += 1
            await asyncio.sleep(RETRY_SECONDS)

    async def until(self, condition):
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    @property
    def over(self):
        return self.standing.get("type") in ("game_ended", "room_ended")

    async def attempt(self, turn):
        """Return the acknowledgement, or None if the outcome is unknown."""
        with suppress(TimeoutError, WebSocketException):
            async with asyncio.timeout(ANSWER_SECONDS):
                await self.until(lambda: self._socket)
                socket = self._socket
                await socket.send(json.dumps(turn))
                await self.until(lambda: turn["id"] in self._answers or self._socket is not socket)
        answer = self._answers.pop(turn["id"], None)
        if answer is None or answer.get("code") == "unavailable":
            return None
        if answer["type"] == "refused":
            raise Refusal(f"turn {turn['id']}: {answer['code']}")
        return answer

    def _take(self, frame):
        if "version" in frame:
            last = self._heard[-1][0] if self._heard else 0
            if frame["version"] != last + 1:
                kind = "gap" if frame["version"] > last else "repeat"
                self._ledger.find(kind, self._game, f"event {frame['version']} came after {last}")
            self._heard.append((frame["version"], frame["hash"]))
            if "to_move" in frame or "stage" in frame:
                self.standing = frame
        elif frame["type"] == "resync":
            self._ledger.resyncs += 1
            self._heard.clear()
            self.standing = {}
        elif frame["id"]:
            self._answers[frame["id"]] = frame
