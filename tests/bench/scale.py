"""Thousands of games at once: at a human pace, and at full speed."""

import asyncio
import gc
import multiprocessing
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from urllib.parse import urlsplit

from tests.bench.measure import Meter, memory_of, report
from tests.bench.players import in_turn, signed_in
from tests.bench.posting import Poster
from tests.bench.prepared import prepared_games
from tests.bench.release import RELEASE, released_server
from tests.bench.servers import floor, run, warm_server
from tests.bench.turns import full_speed, report_cpu

GAMES = 10_000
CROWDS = 2
"""Processes of players. They and the gateways are two each, so that none needs 20,000 open files."""
PACE_SECONDS = 20
SECONDS = 40
OPENING_TURNS = 10
LEAD_SECONDS = 2
PATIENCE_SECONDS = 900


async def crowd(number, ports, together):
    """Return each turn's wait. Every step after the opening is taken `together` with the meter."""
    poster, scripts = Poster(ports[number]), cycle(prepared_games())
    pairs = await signed_in(poster, GAMES // CROWDS)
    await in_turn(pair.sit_down(next(scripts), ports) for pair in pairs)
    poster.rest()
    await in_turn((pair.play(OPENING_TURNS) for pair in pairs), at_once=100)
    waits, offsets = [], random.Random(number)

    async def play(pair, start):
        for due in range(0, SECONDS, PACE_SECONDS):
            await asyncio.sleep(start + due - time.perf_counter())
            waits.extend(await pair.play(1))

    # Or the waits would include this process's own pauses: collecting garbage, and starting its tasks.
    gc.disable()
    await asyncio.to_thread(together.wait)
    start = time.perf_counter() + LEAD_SECONDS
    await asyncio.gather(*[play(pair, start + offsets.uniform(0, PACE_SECONDS)) for pair in pairs])
    for _step in ("played", "measured"):
        await asyncio.to_thread(together.wait)
    return waits


def run_crowd(*arguments):
    return run(crowd(*arguments), PATIENCE_SECONDS)


def paced(server):
    """A game's two players are on different gateways."""
    ports = [server.port, urlsplit(server.add_gateway()).port]
    empty, meter = memory_of(server), Meter(server)
    with multiprocessing.Manager() as shared, ProcessPoolExecutor(CROWDS) as processes:
        together = shared.Barrier(CROWDS + 1, timeout=PATIENCE_SECONDS)
        crowds = [processes.submit(run_crowd, number, ports, together) for number in range(CROWDS)]
        for each in crowds:
            each.add_done_callback(lambda ended: ended.exception() and together.abort())
        try:
            together.wait()
            time.sleep(LEAD_SECONDS)
            with meter.running():
                together.wait()
            memory = memory_of(server) - empty
            together.wait()
        finally:
            waits = [wait for each in crowds for wait in each.result()]
    return {
        "p99_ms": 1000 * statistics.quantiles(waits, n=100)[98],
        "memory": {name: size / GAMES / 1000 for name, size in memory.items()},
        "cpu_ms_per_turn": meter.cpu_ms(len(waits)),
        **{f"in {name}": 1000 * meter.cpu[name] / len(waits) for name in server.pids},
    }


def main():
    print(f"{GAMES:,} games with clocks and two sockets each, in mid-game, at a turn every {PACE_SECONDS} s")
    with warm_server() as server:
        us = paced(server)
    report("99th percentile from a turn to the opponent's socket", us["p99_ms"], "ms", at_most=100)
    report("server memory a game", sum(us["memory"].values()), "KB", at_most=60)
    for name in (name for name, size in us["memory"].items() if size >= 0.5):
        report(f"  in {name}", us["memory"][name], "KB")
    report_cpu("server CPU a turn", us)
    bare = floor(GAMES // 2, "--pace", str(PACE_SECONDS / 2), "--seconds", str(SECONDS / 2))
    report("the floor's, with half the games at twice the pace", bare["cpu_ms_per_turn"], "ms")
    report("ratio", us["cpu_ms_per_turn"] / bare["cpu_ms_per_turn"], at_most=1.5)
    report("the floor's 99th percentile", bare["p99_ms"], "ms")

    print(f"The same at {RELEASE}")
    with released_server() as release:
        before = paced(release)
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
