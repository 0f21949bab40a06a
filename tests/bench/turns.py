"""The cost of a turn, beside the floor's."""

import asyncio
import json
import statistics
import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path

import httpx
import uvloop

from lettrine.cli.run.redis_server import find_redis
from tests.bench.measure import RUNS, Meter, medians, report
from tests.bench.players import Pair
from tests.bench.prepared import prepared_games
from tests.support.server import Server

SECONDS = 5


def floor(games, *options):
    script = Path(__file__).with_name("floor.py")
    command = [sys.executable, script, "--games", str(games), "--redis-server", find_redis(), *options]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def http_client(server):
    return httpx.AsyncClient(base_url=f"{server.url}/api/v1/", timeout=60, trust_env=False)


async def in_turn(calls, at_once=16):
    calls = iter(calls)

    async def work():
        for call in calls:
            await call

    await asyncio.gather(*[work() for _ in range(at_once)])


async def load(server, games):
    """Play rounds of `games` at once, metering their creation, their turns and their ending apart."""
    creating, playing, ending = Meter(server), Meter(server), Meter(server)
    scripts, waits, played = cycle(prepared_games()), [], 0
    async with http_client(server) as http:
        for warm_up in (Pair(http, each) for each in prepared_games()[:2]):
            for step in (warm_up.sign_in, warm_up.sit_down, warm_up.play, warm_up.finish):
                await step()
        while playing.seconds < SECONDS:
            pairs = [Pair(http, next(scripts)) for _ in range(games)]
            await in_turn(pair.sign_in() for pair in pairs)
            with creating.running():
                await in_turn(pair.sit_down() for pair in pairs)
            with playing.running():
                waits += [wait for each in await asyncio.gather(*[p.play() for p in pairs]) for wait in each]
            with ending.running():
                await asyncio.gather(*[pair.finish() for pair in pairs])
                server.wait_until_settled()
            played += games
    return {
        "cpu_ms_per_turn": playing.cpu_ms(len(waits)),
        "turns_per_s": len(waits) / playing.seconds,
        "p50_ms": 1000 * statistics.median(waits),
        "p99_ms": 1000 * statistics.quantiles(waits, n=100)[98],
        "creation": creating.cpu_ms(played),
        "ending": ending.cpu_ms(played),
        **{f"in {name}": 1000 * playing.cpu[name] / len(waits) for name in server.pids},
    }


def ours(games):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        # A refused turn would leave its opponent waiting.
        return uvloop.run(asyncio.wait_for(load(server, games), 300))


def side_by_side(games):
    runs = [(ours(games), floor(games, "--seconds", str(SECONDS))) for _ in range(RUNS)]
    return [medians(each) for each in zip(*runs, strict=True)]


def main():
    print("200 games at full speed")
    us, bare = side_by_side(200)
    report("server CPU a turn", us["cpu_ms_per_turn"], "ms")
    for part in (key for key in us if key.startswith("in ")):
        report(f"  {part}", us[part], "ms")
    report("the floor's", bare["cpu_ms_per_turn"], "ms")
    report("ratio", us["cpu_ms_per_turn"] / bare["cpu_ms_per_turn"], at_most=2.5)
    report("turns a second", us["turns_per_s"])
    report("the floor's", bare["turns_per_s"])
    report("server CPU to create a game, join it and open two sockets", us["creation"], "ms")
    report("server CPU to end a game and close its sockets", us["ending"], "ms")

    print("One game")
    us, bare = side_by_side(1)
    report("median time from a turn to the opponent's socket", us["p50_ms"], "ms")
    report("the floor's", bare["p50_ms"], "ms")
    report("ratio", us["p50_ms"] / bare["p50_ms"], at_most=1.5)
