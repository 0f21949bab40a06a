"""Pairings a second, with many waiting and with their games."""

import asyncio
import random
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import uvloop

from lettrine.cli.run.redis_server import durable, find_redis
from lettrine.matchmaking.pairing import pair_due
from lettrine.matchmaking.policy import Seeker
from lettrine.matchmaking.tickets import PRESENCE_MS, Waiting
from lettrine.messages.ids import new_id
from lettrine.messages.queue import EnterQueue, PollQueue, Pool, Wish
from lettrine.rules.presets import PRESETS
from tests.bench.measure import RUNS, Meter, medians, report
from tests.support.queue import beside, connected
from tests.support.server import Server
from tests.support.waiting import wait_for

PAIRINGS = 4000
GAMES = 1000
AT_ONCE = 100
POOL = Pool("en", PRESETS["club"], None, False)
WISH = Wish(POOL.lexicon, POOL.rules, POOL.clock, POOL.rated)


@contextmanager
def durable_redis():
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder) / "store.sock"
        with subprocess.Popen(
            durable(find_redis(), socket, Path(folder)), stdout=subprocess.DEVNULL
        ) as redis:
            try:
                wait_for(socket.exists, "Redis")
                yield f"unix://{socket}", psutil.Process(redis.pid)
            finally:
                redis.kill()


async def pair_steadily(url, redis, waiting):
    """Pair batches as the service does, and after each store as many new tickets as it took."""
    chance = random.Random(waiting)

    def cpu():
        return time.process_time() + sum(redis.cpu_times()[:2])

    async with connected(url) as (store, bus):

        def arrival():
            player, now = new_id(), bus.now()
            seeker = Seeker(player, round(chance.gauss(1500, 300)), now)
            return None, Waiting(POOL, seeker, player=player, heard=now, until=now + PRESENCE_MS)

        async def fill():
            missing = waiting - sum(pool.waiting for pool in await store.pools(1))
            for left in range(missing, 0, -AT_ONCE):
                await asyncio.gather(*[store.change(arrival()) for _ in range(min(left, AT_ONCE))])
            return missing

        await fill()
        pairings, began, spent = 0, time.perf_counter(), cpu()
        while pairings < PAIRINGS:
            await pair_due(store, bus.now())
            pairings += await fill() // 2
        return {"rate": pairings / (time.perf_counter() - began), "cpu_ms": 1000 * (cpu() - spent) / pairings}


def pairing(waiting):
    with durable_redis() as (url, redis):
        return uvloop.run(asyncio.wait_for(pair_steadily(url, redis, waiting), 120))


def with_games():
    async def crowd(_store, bus):
        async def in_turn(requests):
            standings = []
            for first in range(0, len(requests), AT_ONCE):
                batch = requests[first : first + AT_ONCE]
                standings += await asyncio.gather(*[bus.ask(r, 30) for r in batch])
            return standings

        players = [new_id() for _ in range(2 * GAMES)]
        await in_turn([EnterQueue(new_id(), WISH), EnterQueue(new_id(), WISH)])
        async with asyncio.timeout(120):
            with meter.running():
                await in_turn([EnterQueue(player, WISH) for player in players])
                while players:
                    standings = await in_turn([PollQueue(player) for player in players])
                    players = [player for player, now in zip(players, standings, strict=True) if not now.game]

    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        meter = Meter(server)
        beside(server, crowd)
    starting_workers = 1000 * meter.cpu["workers"] / GAMES
    return {"rate": GAMES / meter.seconds, "cpu_ms": meter.cpu_ms(GAMES) - starting_workers}


def main():
    print("One matchmaker and a durable Redis: storing two tickets and their match, with no game made")
    runs = [(pairing(10_000), pairing(1000)) for _ in range(RUNS)]
    many, few = (medians(each) for each in zip(*runs, strict=True))
    report("pairings a second, with 10,000 waiting", many["rate"], at_least=500)
    report("pairings a second, with 1,000 waiting", few["rate"])
    report("CPU a pairing, with 10,000 waiting", many["cpu_ms"], "ms")
    report("CPU a pairing, with 1,000 waiting", few["cpu_ms"], "ms")
    report("ratio", many["cpu_ms"] / few["cpu_ms"], at_most=2)

    print(f"The whole server but HTTP: {2 * GAMES:,} guests queue, then poll until their games are made")
    whole = medians([with_games() for _ in range(3)])
    report("pairings a second", whole["rate"])
    report("server CPU a pairing", whole["cpu_ms"], "ms")
