"""What readers of the longest games cost live play."""

import asyncio
import time
from functools import partial

from websockets.asyncio.client import connect

from tests.bench.bystander import compare
from tests.bench.posting import Poster
from tests.bench.servers import warm_server
from tests.support.api import guest, turn
from tests.support.long_games import long_game
from tests.support.server import is_healthy

READERS = 30
TURNS = 6000
COUNTED = ("reads", "reads answered 503", "health checks that failed")


async def readers(server, game, paths, ready, counts):
    """Each reads once a second, or as often as it is answered."""
    poster = Poster(server.port)

    async def read(path):
        if path != "/live":
            return (await poster.request("GET", f"/games/{game}{path}"))[0]
        async with connect(f"ws://127.0.0.1:{server.port}/api/v1/games/{game}/live", proxy=None) as socket:
            while '"game_ended"' not in await socket.recv():
                pass
        return 200

    async def keep_reading(number):
        await asyncio.sleep(number / READERS)
        while began := time.monotonic():
            status = await read(paths[number % len(paths)])
            assert status in (200, 503), status
            counts[status == 503] += 1
            await asyncio.sleep(1 - (time.monotonic() - began))

    async def keep_checking_health():
        while await asyncio.sleep(0.25, True):
            counts[2] += not await asyncio.to_thread(is_healthy, server.url)

    ready.set()
    await asyncio.gather(keep_checking_health(), *map(keep_reading, range(READERS)))


def main():
    with warm_server() as server:
        players = [guest(server) for _ in range(4)]
        game = long_game(server, players, TURNS)
        for player in players[1:]:
            player.take(game, turn("resign", 0))
        server.wait_until_settled()
        for paths in (("",), ("?version=3000", "/events", "/log", "/gcg", "/sheet", "/live")):
            print(
                f"{READERS} readers of an archived game of {TURNS:,} turns: {', '.join(paths) or 'its view'}"
            )
            compare(server, partial(readers, server, game, paths), COUNTED)
