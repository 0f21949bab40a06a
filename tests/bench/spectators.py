"""What a game with a thousand spectators costs the other games."""

import asyncio
from functools import partial
from itertools import count

from websockets.asyncio.client import connect

from tests.bench.bystander import compare
from tests.bench.players import in_turn
from tests.bench.posting import Poster
from tests.bench.servers import warm_server
from tests.support.api import guest, play, started, turn

PAGES = 1000
VISITS_A_SECOND = 5
SECONDS_A_TURN = 2
COUNTED = ("visits", "turns of the watched game", "requests for /table")


async def audience(server, option, ready, counts):
    """With `nudges=1`, each page fetches `/table` whenever it is told to."""
    game, players = started(server, rules={"idle_rounds": 20})
    play(game, players, 10)
    poster, tokens, following = Poster(server.port), [guest(server).token for _ in range(20)], []

    def opened(path, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        address = f"ws://127.0.0.1:{server.port}/api/v1{path}"
        return connect(address, additional_headers=headers, compression=None, proxy=None, open_timeout=60)

    async def follow(socket):
        async for frame in socket:
            if frame == '{"type":"nudge"}':
                counts[2] += 1
                await poster.request("GET", f"/games/{game}/table")

    async def open_page():
        socket = await opened(f"/games/{game}/live?after=0&{option}")
        await socket.recv()
        following.append(asyncio.create_task(follow(socket)))

    async def visit(token):
        for path in ("/me", f"/games/{game}"):
            await poster.request("GET", path, token=token)
        async with opened(f"/games/{game}/live?after=0&{option}", token), opened("/me/live", token):
            await asyncio.sleep(0.5)
        counts[0] += 1

    async def keep_playing():
        for number in count(10):
            await asyncio.sleep(SECONDS_A_TURN)
            await poster.post(f"/games/{game}/turns", turn("skip", number), players[number % 2].token)
            counts[1] += 1

    await in_turn(open_page() for _ in range(PAGES))
    ready.set()
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(keep_playing())
        for number in count():
            tasks.create_task(visit(tokens[number % len(tokens)]))
            await asyncio.sleep(1 / VISITS_A_SECOND)


def main():
    with warm_server() as server:
        for option in ("table=1", "nudges=1"):
            print(f"{PAGES:,} sockets with {option} watch a game, while signed-in spectators come and go")
            compare(server, partial(audience, server, option), COUNTED, at_most=1.5)
