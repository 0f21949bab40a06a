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
from tests.bench.turns import floor, full_speed, run, warm_server

GAMES = 5000
PACE_SECONDS = 20
SECONDS = 40
OPENING_TURNS = 10
LEAD_SECONDS = 2


async def paced(server):
    empty, poster, scripts = sum(memory_of(server).values()), Poster(server.port), cycle(prepared_games())
    pairs = await signed_in(poster, GAMES)
    await in_turn(pair.sit_down(next(scripts)) for pair in pairs)
    poster.rest()
    await in_turn((pair.play(OPENING_TURNS) for pair in pairs), at_once=200)
    meter, waits, offsets = Meter(server), [], random.Random(0)

    async def play(pair, start):
        for due in range(0, SECONDS, PACE_SECONDS):
            await asyncio.sleep(start + due - time.perf_counter())
            waits.extend(await pair.play(1))

    # Or the waits would include this process's own pauses: starting 5,000 tasks, and collecting garbage.
    gc.freeze()
    start = time.perf_counter() + LEAD_SECONDS
    playing = asyncio.gather(*[play(pair, start + offsets.uniform(0, PACE_SECONDS)) for pair in pairs])
    await asyncio.sleep(start - time.perf_counter())
    with meter.running():
        await playing
    memory = sum(memory_of(server).values()) - empty
    return meter.cpu_ms(len(waits)), 1000 * statistics.quantiles(waits, n=100)[98], memory / GAMES / 1000


def main():
    print(f"{GAMES:,} games with clocks and two sockets each, in mid-game, at a turn every {PACE_SECONDS} s")
    with warm_server() as server:
        cpu, p99, memory = run(paced(server), 900)
    bare = floor(GAMES, "--pace", str(PACE_SECONDS), "--seconds", str(SECONDS))
    report("99th percentile from a turn to the opponent's socket", p99, "ms", at_most=100)
    report("the floor's", bare["p99_ms"], "ms")
    report("server memory a game", memory, "KB", at_most=100)
    report("server CPU a turn", cpu, "ms")
    report("the floor's", bare["cpu_ms_per_turn"], "ms")
    report("ratio", cpu / bare["cpu_ms_per_turn"], at_most=1.5)

    print("2,000 games at full speed")
    with warm_server() as server:
        few, many = (run(full_speed(server, games))["cpu_ms_per_turn"] for games in (200, 2000))
    bare = floor(2000, "--seconds", "10")["cpu_ms_per_turn"]
    report("server CPU a turn", many, "ms")
    report("against 200 games", many / few, at_most=1)
    report("the floor's", bare, "ms")
    report("ratio", many / bare, at_most=2)
