"""Thousands of games at once: at a human pace, and at full speed."""

import asyncio
import gc
import random
import statistics
import time
from itertools import cycle

from tests.bench.measure import Meter, memory_of, report
from tests.bench.players import in_turn, signed_in
from tests.bench.posting import Poster
from tests.bench.prepared import prepared_games
from tests.bench.release import RELEASE, released_server
from tests.bench.servers import floor, run, warm_server
from tests.bench.turns import full_speed, report_cpu

GAMES = 10_000
PACE_SECONDS = 20
SECONDS = 40
OPENING_TURNS = 10
LEAD_SECONDS = 2


async def paced(server):
    empty, poster, scripts = memory_of(server), Poster(server.port), cycle(prepared_games())
    pairs = await signed_in(poster, GAMES)
    await in_turn(pair.sit_down(next(scripts)) for pair in pairs)
    poster.rest()
    await in_turn((pair.play(OPENING_TURNS) for pair in pairs), at_once=200)
    meter, waits, offsets = Meter(server), [], random.Random(0)

    async def play(pair, start):
        for due in range(0, SECONDS, PACE_SECONDS):
            await asyncio.sleep(start + due - time.perf_counter())
            waits.extend(await pair.play(1))

    # Or the waits would include this process's own pauses: starting its tasks, and collecting garbage.
    gc.freeze()
    start = time.perf_counter() + LEAD_SECONDS
    playing = asyncio.gather(*[play(pair, start + offsets.uniform(0, PACE_SECONDS)) for pair in pairs])
    await asyncio.sleep(start - time.perf_counter())
    with meter.running():
        await playing
    memory = memory_of(server) - empty
    return {
        "p99_ms": 1000 * statistics.quantiles(waits, n=100)[98],
        "memory": {name: size / GAMES / 1000 for name, size in memory.items()},
        "cpu_ms_per_turn": meter.cpu_ms(len(waits)),
        **{f"in {name}": 1000 * meter.cpu[name] / len(waits) for name in server.pids},
    }


def main():
    print(f"{GAMES:,} games with clocks and two sockets each, in mid-game, at a turn every {PACE_SECONDS} s")
    with warm_server() as server:
        us = run(paced(server), 900)
    report("99th percentile from a turn to the opponent's socket", us["p99_ms"], "ms", at_most=100)
    report("server memory a game", sum(us["memory"].values()), "KB", at_most=60)
    for name in (name for name, size in us["memory"].items() if size >= 0.5):
        report(f"  in {name}", us["memory"][name], "KB")
    report_cpu("server CPU a turn", us)
    bare = floor(GAMES, "--pace", str(PACE_SECONDS), "--seconds", str(SECONDS))
    report("the floor's", bare["cpu_ms_per_turn"], "ms")
    report("ratio", us["cpu_ms_per_turn"] / bare["cpu_ms_per_turn"], at_most=1.5)
    report("the floor's 99th percentile", bare["p99_ms"], "ms")

    print(f"The same at {RELEASE}")
    with released_server() as release:
        before = run(paced(release), 900)
    report("99th percentile", before["p99_ms"], "ms")
    report("server memory a game", sum(before["memory"].values()), "KB")
    report("server CPU a turn", before["cpu_ms_per_turn"], "ms")

    print("2,000 games at full speed")
    with warm_server() as server:
        few, many = (run(full_speed(server, games))["cpu_ms_per_turn"] for games in (200, 2000))
    bare = floor(2000, "--seconds", "10")["cpu_ms_per_turn"]
    report("server CPU a turn", many, "ms")
    report("against 200 games", many / few, at_most=1)
    report("the floor's", bare, "ms")
    report("ratio", many / bare, at_most=2)
