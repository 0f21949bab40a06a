"""The cost of a turn, beside the floor's."""

import asyncio
import json
import resource
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import uvloop

from lettrine.cli.run.redis_program import find_redis
from tests.bench.measure import RUNS, Meter, medians, report, wait_until_idle
from tests.bench.players import in_turn, signed_in
from tests.bench.posting import Poster
from tests.bench.prepared import prepared_games
from tests.support.server import Server

SECONDS = 4


def floor(games, *options):
    script = Path(__file__).with_name("floor.py")
    command = [sys.executable, script, "--games", str(games), "--redis-server", find_redis(), *options]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


@contextmanager
def warm_server(**variables):
    """Yield a new server on which a game has been played, archived and audited in each language."""

    async def warm_up(server):
        (pair,) = await signed_in(Poster(server.port), 1)
        for prepared in prepared_games()[:2]:
            await pair.sit_down(prepared)
            await pair.play()
            await pair.finish()

    prepared_games()
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 60_000) if hard > 0 else 60_000, hard))
    with tempfile.TemporaryDirectory() as folder, Server(folder, **variables) as server:
        run(warm_up(server))
        wait_until_idle(server)
        yield server


def run(load, seconds=300):
    # A refused turn would leave its opponent waiting.
    return uvloop.run(asyncio.wait_for(load, seconds))


async def full_speed(server, games):
    """Play rounds of `games` at once, metering their creation, their turns and their ending apart."""
    creating, playing, ending = Meter(server), Meter(server), Meter(server)
    scripts, waits, played, poster = cycle(prepared_games()), [], 0, Poster(server.port)
    pairs = await signed_in(poster, games)
    while playing.seconds < SECONDS:
        with creating.running():
            await in_turn(pair.sit_down(next(scripts)) for pair in pairs)
        poster.rest()
        with playing.running():
            waits += [
                wait for each in await asyncio.gather(*[pair.play() for pair in pairs]) for wait in each
            ]
        with ending.running():
            await in_turn(pair.finish() for pair in pairs)
            server.wait_until_settled()
        played += games
    return {
        "cpu_ms_per_turn": playing.cpu_ms(len(waits)),
        "turns_per_s": len(waits) / playing.seconds,
        "p50_ms": 1000 * statistics.median(waits),
        "creation": creating.cpu_ms(played),
        "ending": ending.cpu_ms(played),
        **{f"in {name}": 1000 * playing.cpu[name] / len(waits) for name in server.pids},
    }


def side_by_side(server, games):
    runs = [(run(full_speed(server, games)), floor(games, "--seconds", str(SECONDS))) for _ in range(RUNS)]
    return [medians(each) for each in zip(*runs, strict=True)]


def main():
    with warm_server() as server:
        print("200 games at full speed, with clocks")
        us, bare = side_by_side(server, 200)
        report("server CPU a turn", us["cpu_ms_per_turn"], "ms")
        for part in (key for key in us if key.startswith("in ") and us[key] >= 0.005):
            report(f"  {part}", us[part], "ms")
        report("the floor's", bare["cpu_ms_per_turn"], "ms")
        report("ratio", us["cpu_ms_per_turn"] / bare["cpu_ms_per_turn"], at_most=2)
        report("turns a second", us["turns_per_s"])
        report("the floor's", bare["turns_per_s"])
        report("server CPU to create a game, join it and open two sockets", us["creation"], "ms")
        report("server CPU to end a game, archive it and audit it", us["ending"], "ms")

        print("One game. The floor syncs every hop to disk, and we sync only the append")
        us, bare = side_by_side(server, 1)
        report("median time from a turn to the opponent's socket", us["p50_ms"], "ms")
        report("the floor's", bare["p50_ms"], "ms")
        report("ratio", us["p50_ms"] / bare["p50_ms"], at_most=1.5)
