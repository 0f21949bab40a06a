"""Tournaments: how long a Swiss round and a free arena player wait, and what that costs another game."""

import asyncio
import json
import statistics
import time
from random import Random

from websockets.asyncio.client import connect

from lettrine.streams import keys
from tests.bench.bystander import compare
from tests.bench.measure import report
from tests.bench.players import in_turn
from tests.bench.posting import Poster
from tests.bench.servers import run, warm_server
from tests.support.accounts import account
from tests.support.api import turn
from tests.support.waiting import wait_for

SWISS_ROUNDS = 4
ARENA_PLAYERS = 1000
ARENA_GAMES = 300
ARENA_ENDINGS_A_SECOND = 10
"""Six times the pace of 500 games that last five minutes."""


def wait_until_quiet(server):
    with server.redis() as store:
        queues = keys.all_work("tournament-games") + keys.all_work("tournament-result")
        wait_for(lambda: not any(store.xlen(queue) for queue in queues), "the tournament's work", 120)
    server.wait_until_settled()


class Field:
    """A tournament whose players each hold their channel open. `called` has when each was last called."""

    def __init__(self, server):
        self._port, self._director, self.poster = server.port, account(server).token, Poster(server.port)
        self._server = server
        self.tokens, self.called, self.games, self._listening = {}, {}, {}, []

    async def open(self, count, **terms):
        self.path = f"/tournaments/{(await self.order('', {'name': 'Open', **terms}, '/tournaments'))['id']}"
        await in_turn(self._enter() for _ in range(count))
        return self

    def order(self, action, body=None, path=None):
        return self.poster.post((path or self.path) + action, body or {}, self._director)

    async def all_called(self, since):
        """Return how long after `since` the last player was called, which is once their game exists."""
        while min(self.called.values()) < since:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        return max(self.called.values()) - since

    async def begin(self, game):
        for player in self.games[game]:
            await self.poster.post(f"/games/{game}/join", {}, self.tokens[player])

    async def end(self, game, random):
        players = self.games.pop(game)
        await self.poster.post(f"/games/{game}/turns", turn("resign", 0), self.tokens[random.choice(players)])
        return players

    async def close(self):
        await self.order("/finish")
        for task in self._listening:
            task.cancel()
        # Its games that had not started are now called off, archived and audited.
        await asyncio.to_thread(wait_until_quiet, self._server)

    async def _enter(self):
        guest = await self.poster.post("/guests", {"name": "Ada"})
        self.tokens[guest["id"]], self.called[guest["id"]] = guest["token"], 0
        await self.poster.post(f"{self.path}/join", {}, guest["token"])
        headers = {"Authorization": f"Bearer {guest['token']}"}
        address = f"ws://127.0.0.1:{self._port}/api/v1/me/live"
        socket = await connect(address, additional_headers=headers, compression=None, proxy=None)
        await socket.recv()
        self._listening.append(asyncio.create_task(self._listen(guest["id"], socket)))

    async def _listen(self, player, socket):
        async with socket:
            async for frame in socket:
                if frame.startswith('{"type":"round"'):
                    view = json.loads(frame)["view"]
                    self.called[player] = time.perf_counter()
                    self.games[view["id"]] = [each["id"] for each in view["players"]]


async def swiss(server, count):
    """Return each round's wait: from the start, or from the last round's last resignation."""
    field, random = await Field(server).open(count, format="swiss", rounds=SWISS_ROUNDS), Random(1)
    began = time.perf_counter()
    await field.order("/start")
    waits = [await field.all_called(began)]
    while len(waits) < SWISS_ROUNDS:
        *others, last = field.games
        await in_turn(map(field.begin, [*others, last]))
        await in_turn(field.end(game, random) for game in others)
        await asyncio.to_thread(server.wait_until_settled)
        began = time.perf_counter()
        await field.end(last, random)
        waits.append(await field.all_called(began))
    await field.close()
    return waits


async def arena(server):
    """Return each wait from a game's end to its player's next call. It includes the wait for an opponent."""
    field, random, ended = (
        await Field(server).open(ARENA_PLAYERS, format="arena", no_show_minutes=30),
        Random(1),
        {},
    )
    began = time.perf_counter()
    await field.order("/start")
    await field.all_called(began)
    chosen = random.sample(sorted(field.games), ARENA_GAMES)
    await in_turn(map(field.begin, chosen))
    for game in chosen:
        began = time.perf_counter()
        ended |= dict.fromkeys(await field.end(game, random), began)
        await asyncio.sleep(max(0, began + 1 / ARENA_ENDINGS_A_SECOND - time.perf_counter()))
    # The last two can only have met each other.
    while sum(field.called[player] < since for player, since in ended.items()) > 2:  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    await field.close()
    return [field.called[player] - since for player, since in ended.items() if field.called[player] > since]


def pairing_without_pause(server):
    """Return a load in which a round of 1,000 is always being paired, or its games made."""
    director, guests = account(server).token, []

    async def sign_in(poster):
        guests.append((await poster.post("/guests", {"name": "Ada"}))["token"])

    async def prepare(poster):
        made = await poster.post("/tournaments", {"name": "Open", "format": "swiss"}, director)
        await in_turn(poster.post(f"/tournaments/{made['id']}/join", {}, token) for token in guests)
        return f"/tournaments/{made['id']}"

    async def load(ready, counts):
        poster = Poster(server.port)
        await in_turn(sign_in(poster) for _ in range(1000))
        paths = [await prepare(poster) for _ in range(3)]
        ready.set()
        for path in paths:
            await poster.post(f"{path}/start", {}, director)
            while (await poster.request("GET", f"{path}/rounds/1"))[0] != 200:
                pass
            counts[0] += 1
        await asyncio.Event().wait()

    return load


def main():
    with warm_server() as server:
        for count, target in ((200, 2), (1000, 10)):
            print(f"A Swiss of {count:,} on their channels, over {SWISS_ROUNDS} rounds")
            waits = run(swiss(server, count))
            report("median time until every player is called to a game", statistics.median(waits), "s")
            report("the longest", max(waits), "s", at_most=target)
        print(f"An arena of {ARENA_PLAYERS:,}, in which {ARENA_ENDINGS_A_SECOND} games end each second")
        waits = run(arena(server))
        report("median time from a game's end to its player's next", statistics.median(waits), "s")
        report("the longest", max(waits), "s", at_most=2)
        print("Swiss rounds of 1,000 are paired and their games made, one after another")
        compare(server, pairing_without_pause(server), ["rounds paired"])
