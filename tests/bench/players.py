"""Two players on sockets, who play a prepared game."""

import time

from websockets.asyncio.client import connect


class Pair:
    def __init__(self, http, prepared):
        self._http = http
        self._prepared = prepared
        self._sockets = []

    async def sign_in(self):
        made = [(await self._http.post("/guests", json={"name": name})).json() for name in ("Ada", "Bo")]
        self._headers = [{"Authorization": f"Bearer {guest['token']}"} for guest in made]

    async def sit_down(self, **options):
        """Create the game, join it and open both sockets."""
        body = {"lexicon": self._prepared.lexicon, "seed": self._prepared.seed, "rules": "club", **options}
        game = (await self._post("/games", body, 0))["id"]
        for seat in (0, 1):
            await self._post(f"/games/{game}/join", {}, seat)
        address = f"{str(self._http.base_url).replace('http', 'ws', 1)}games/{game}/live?after=3"
        self._sockets = [
            await connect(address, additional_headers=headers, compression=None, proxy=None, open_timeout=60)
            for headers in self._headers
        ]
        for socket in self._sockets:
            assert '"game_started"' in await socket.recv()

    async def play(self):
        """Take every turn but the last. Return how long each took to reach the opponent."""
        return [await self.take(*turn) for turn in self._prepared.turns[:-1]]

    async def finish(self):
        seat, text = self._prepared.turns[-1]
        await self._sockets[seat].send(text)
        for socket in self._sockets:
            while '"game_ended"' not in (frame := await socket.recv()):
                assert '"refused"' not in frame, frame
            await socket.close()

    async def take(self, seat, text):
        mine, theirs = self._sockets[seat], self._sockets[1 - seat]
        sent = time.perf_counter()
        await mine.send(text)
        await theirs.recv()
        waited = time.perf_counter() - sent
        answers = await mine.recv() + await mine.recv()
        assert '"ack"' in answers, answers
        return waited

    async def _post(self, path, body, seat):
        return (await self._http.post(path, json=body, headers=self._headers[seat])).raise_for_status().json()
