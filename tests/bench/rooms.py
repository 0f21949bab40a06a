"""Duplicate rooms: a crowd on sockets who all answer in the last seconds, and one player alone."""

import asyncio
import json
import statistics
import time
from random import Random

from websockets.asyncio.client import connect

from tests.bench.measure import Meter, report
from tests.bench.players import in_turn
from tests.bench.posting import Poster
from tests.bench.servers import run, warm_server
from tests.support.room_api import answer, short_moves

ROUNDS = 5
ROUND_SECONDS = 8
RUSH_SECONDS = 5
MARGIN_SECONDS = 0.1
"""The last answer is sent this long before the close."""


class Player:
    """`received` counts the bytes of their frames."""

    def __init__(self, token):
        self.token = token
        self.received = 0

    async def open_socket(self, port, room):
        address = f"ws://127.0.0.1:{port}/api/v1/duplicates/{room}/live?after=0"
        headers = {"Authorization": f"Bearer {self.token}"}
        self.socket = await connect(address, additional_headers=headers, compression=None, proxy=None)

    async def until(self, kind):
        """Return the next frame of that type, unparsed, since the players share the server's cores."""
        while True:
            frame = await self.socket.recv()
            self.received += len(frame)
            assert not frame.startswith('{"type":"refused"'), frame
            if frame.startswith(f'{{"type":"{kind}"'):
                return frame

    async def play(self, sent, when):
        """Return how long the acknowledgement took, and when the result came."""
        await asyncio.sleep(when - time.time())
        began = time.perf_counter()
        await self.socket.send(sent)
        await self.until("ack")
        waited = time.perf_counter() - began
        assert '"mine":{' in await self.until("round_closed")
        return waited, time.time()


async def seated(server, count, **terms):
    """Return a room that has not started, with its players on sockets. The first one organises it."""
    poster, players = Poster(server.port), []

    async def sign_in():
        players.append(Player((await poster.post("/guests", {"name": "Ada"}))["token"]))

    async def join(player):
        await poster.post(f"/duplicates/{room}/join", {"nonce": player.token[:24]}, player.token)
        await player.open_socket(server.port, room)

    await in_turn(sign_in() for _ in range(count))
    room = (await poster.post("/duplicates", {"lexicon": "fr", "seed": "lundi", **terms}, players[0].token))[
        "id"
    ]
    await in_turn(join(player) for player in players)
    return poster, f"/duplicates/{room}", players


async def crowd(server, count):
    poster, path, players = await seated(server, count, seconds=ROUND_SECONDS)
    random, meter, waits, delays, different = Random(1), Meter(server), [], [], []
    await poster.post(f"{path}/start", {}, players[0].token)
    for number in range(1, ROUNDS + 1):
        with meter.running():
            await asyncio.gather(*[player.until("round_opened") for player in players])
            view = json.loads((await poster.request("GET", path))[1])
            moves, closes = short_moves(view), view["deadline"] / 1000
            chosen = [random.randrange(len(moves)) for _ in players]
            sent = [json.dumps(answer(number, moves[place][1])) for place in chosen]
            rush = [closes - random.uniform(MARGIN_SECONDS, RUSH_SECONDS) for _ in players]
            played = await asyncio.gather(*map(Player.play, players, sent, rush))
        waits += [waited for waited, _ in played]
        delays.append(max(heard for _, heard in played) - closes)
        different.append(len(set(chosen)))
    await poster.post(f"{path}/end", {}, players[0].token)
    await in_turn(player.socket.close() for player in players)
    server.wait_until_settled()
    return {
        "p99_ms": 1000 * statistics.quantiles(waits, n=100)[-1],
        "result_ms": 1000 * max(delays),
        "kb": max(player.received for player in players) / ROUNDS / 1000,
        "cpu_ms": meter.cpu_ms(count * ROUNDS),
        "seconds": meter.seconds / ROUNDS,
        "different": statistics.mean(different),
    }


async def alone(server):
    """Return, for a whole game, the time from each final answer to the next rack."""
    poster, path, (player,) = await seated(server, 1)
    view, waits = await poster.post(f"{path}/start", {}, player.token), []
    await player.until("round_opened")
    while view["status"] == "playing":
        moves = short_moves(view)
        sent = json.dumps(answer(view["round"], moves[0][1] if moves else [], final=True))
        began = time.perf_counter()
        await player.socket.send(sent)
        while json.loads(await player.socket.recv())["type"] not in ("round_opened", "room_ended"):
            pass
        waits.append(1000 * (time.perf_counter() - began))
        view = json.loads((await poster.request("GET", path))[1])
    await player.socket.close()
    return waits


def idle_cpu_ms_a_second(server):
    meter = Meter(server)
    with meter.running():
        time.sleep(ROUND_SECONDS)
    return meter.cpu_ms(meter.seconds)


def main():
    with warm_server() as server:
        run(alone(server))
        waits = [wait for _ in range(5) for wait in run(alone(server))]
        print(f"Duplicate alone, over {len(waits)} rounds")
        report("median time from a final answer to the next rack", statistics.median(waits), "ms")
        report("the longest", max(waits), "ms", at_most=100)

        idle, costs = idle_cpu_ms_a_second(server), {}
        for count in (100, 1000):
            print(f"A room of {count:,} on sockets, who all answer in a round's last {RUSH_SECONDS} s")
            found = run(crowd(server, count))
            costs[count] = found["cpu_ms"] - idle * found["seconds"] / count
            report("different answers a round", found["different"])
            report("99th percentile of an answer's acknowledgement", found["p99_ms"], "ms", at_most=100)
            report(
                "longest time from a deadline to a player's result", found["result_ms"], "ms", at_most=1000
            )
            report("sent to a player in a round", found["kb"], "KB", at_most=5)
            report("server CPU for a player's round, less an idle server's", costs[count], "ms")
        report("cost of a player among 1,000, over that among 100", costs[1000] / costs[100], at_most=1.5)
