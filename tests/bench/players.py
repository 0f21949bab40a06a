"""Two players on sockets, who play a prepared game."""

import asyncio
import time

from websockets.asyncio.client import connect

CLOCK = {"base_seconds": 1500, "increment_seconds": 5, "overtime_seconds": 600}


async def in_turn(calls, at_once=32):
    calls = iter(calls)

    async def work():
        for call in calls:
            await call

    await asyncio.gather(*[work() for _ in range(at_once)])


class Pair:
    """Their games have a clock, which is the costlier case."""

    def __init__(self, poster):
        self._poster = poster

    async def sign_in(self):
        self._tokens = [
            (await self._poster.post("/guests", {"name": name}))["token"] for name in ("Ada", "Bo")
        ]

    async def sit_down(self, prepared, ports=None):
        """Create the game, join it and open both sockets, each to the gateway that `ports` names."""
        self.turns = list(prepared.turns)
        body = {"lexicon": prepared.lexicon, "seed": prepared.seed, "rules": "club", "clock": CLOCK}
        game = (await self._poster.post("/games", body, self._tokens[0]))["id"]
        for token in self._tokens:
            view = await self._poster.post(f"/games/{game}/join", {}, token)
        path = f"/api/v1/games/{game}/live?after={view['version'] - 1}"
        options = {"compression": None, "proxy": None, "open_timeout": 60}
        self._sockets = [
            await connect(
                f"ws://127.0.0.1:{port}{path}",
                additional_headers={"Authorization": f"Bearer {token}"},
                **options,
            )
            for token, port in zip(self._tokens, ports or [self._poster.port] * 2, strict=True)
        ]
        for socket in self._sockets:
            assert '"game_started"' in await socket.recv()

    async def play(self, count=1000):
        """Take that many turns, but never the last. Return how long each took to reach the opponent."""
        return [await self._take(*self.turns.pop(0)) for _ in range(min(count, len(self.turns) - 1))]

    async def finish(self):
        """Take the last turn, or resign if there are more."""
        seat, text = self.turns[0]
        await self._sockets[seat].send(text if len(self.turns) == 1 else '{"type": "resign", "id": "r"}')
        for socket in self._sockets:
            while '"game_ended"' not in (frame := await socket.recv()):
                assert '"refused"' not in frame, frame
            await socket.close()

    async def _take(self, seat, text):
        mine, theirs = self._sockets[seat], self._sockets[1 - seat]
        sent = time.perf_counter()
        await mine.send(text)
        await _next(theirs)
        waited = time.perf_counter() - sent
        answers = await _next(mine) + await _next(mine)
        assert '"ack"' in answers, answers
        return waited


async def _next(socket):
    """A server that is flat out for two seconds credits its clocks."""
    while (frame := await socket.recv()).startswith('{"type":"clock_credited"'):
        pass
    return frame


async def signed_in(poster, count):
    pairs = [Pair(poster) for _ in range(count)]
    await in_turn(pair.sign_in() for pair in pairs)
    return pairs
