"""Pairings a second, with many waiting. `games.py` measures them with their games."""

import asyncio
import random
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import uvloop

from lettrine.cli.run.redis_program import find_redis
from lettrine.cli.run.redis_server import durable
from lettrine.matchmaking import tickets
from lettrine.matchmaking.pairing import pair_due
from lettrine.matchmaking.policy import Seeker
from lettrine.messages.ids import new_id
from lettrine.messages.queue import Pool
from lettrine.rules.presets import PRESETS
from tests.bench.measure import RUNS, medians, report
from tests.support.queue import connected
from tests.support.waiting import wait_for

PAIRINGS = 4000
AT_ONCE = 100
POOL = Pool("en", PRESETS["club"], None, False)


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
            now = bus.now()
            return None, tickets.waiting(
                POOL, Seeker(new_id(), round(chance.gauss(1500, 300)), now), now, now
            )

        async def fill():
            missing = waiting - sum(pool.waiting for pool in await store.pools(1))
            for left in range(missing, 0, -AT_ONCE):
                await asyncio.gather(*[store.change(arrival()) for _ in range(min(left, AT_ONCE))])
            return missing

        await fill()
        pairings, began, spent = 0, time.perf_counter(), cpu()
        while pairings < PAIRINGS:
            await pair_due(store, tickets.pool_partition(POOL), bus.now(), lambda: None)
            pairings += await fill() // 2
        return {"rate": pairings / (time.perf_counter() - began), "cpu_ms": 1000 * (cpu() - spent) / pairings}


def pairing(waiting):
    with durable_redis() as (url, redis):
        return uvloop.run(asyncio.wait_for(pair_steadily(url, redis, waiting), 120))


def main():
    print("One matchmaker and a durable Redis: storing two tickets and their match, with no game made")
    runs = [(pairing(10_000), pairing(1000)) for _ in range(RUNS)]
    many, few = (medians(each) for each in zip(*runs, strict=True))
    report("pairings a second, with 10,000 waiting", many["rate"], at_least=500)
    report("pairings a second, with 1,000 waiting", few["rate"])
    report("CPU a pairing, with 10,000 waiting", many["cpu_ms"], "ms")
    report("CPU a pairing, with 1,000 waiting", few["cpu_ms"], "ms")
    report("ratio", many["cpu_ms"] / few["cpu_ms"], at_most=2)
