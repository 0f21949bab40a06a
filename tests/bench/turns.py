"""The cost of a turn, beside the floor's and the release's."""

import asyncio
import statistics
from itertools import cycle

from tests.bench.measure import RUNS, Meter, medians, report
from tests.bench.players import in_turn, signed_in
from tests.bench.posting import Poster
from tests.bench.prepared import prepared_games
from tests.bench.release import RELEASE, released_server
from tests.bench.servers import floor, run, warm_server

SECONDS = 4


async def full_speed(server, games, ports=None):
    """Play rounds of `games` at once, and meter their turns. The sockets are dealt out among `ports`."""
    playing, scripts, waits, poster = Meter(server), cycle(prepared_games()), [], Poster(server.port)
    pairs, ports = await signed_in(poster, games), cycle(ports or [server.port])
    while playing.seconds < SECONDS:
        await in_turn(pair.sit_down(next(scripts), [next(ports), next(ports)]) for pair in pairs)
        poster.rest()
        with playing.running():
            waits += [
                wait for each in await asyncio.gather(*[pair.play() for pair in pairs]) for wait in each
            ]
        await in_turn(pair.finish() for pair in pairs)
        server.wait_until_settled()
    return {
        "cpu_ms_per_turn": playing.cpu_ms(len(waits)),
        "turns_per_s": len(waits) / playing.seconds,
        "p50_ms": 1000 * statistics.median(waits),
        **{f"in {name}": 1000 * playing.cpu[name] / len(waits) for name in server.pids},
    }


def side_by_side(servers, games):
    """Return the medians of each server, and then the floor's."""
    runs = [
        [*(run(full_speed(server, games)) for server in servers), floor(games, "--seconds", str(SECONDS))]
        for _ in range(RUNS)
    ]
    return [medians(each) for each in zip(*runs, strict=True)]


def report_cpu(what, cost):
    report(what, cost["cpu_ms_per_turn"], "ms")
    for part in (key for key in cost if key.startswith("in ") and cost[key] >= 0.005):
        report(f"  {part}", cost[part], "ms")


def main():
    with warm_server() as server:
        print("200 games at full speed, with clocks")
        with released_server() as release:
            us, before, bare = side_by_side([server, release], 200)
        report_cpu("server CPU a turn", us)
        report(f"the same at {RELEASE}", before["cpu_ms_per_turn"], "ms")
        report("the floor's", bare["cpu_ms_per_turn"], "ms")
        report("ratio to the floor", us["cpu_ms_per_turn"] / bare["cpu_ms_per_turn"], at_most=1.25)
        report(f"the same at {RELEASE}", before["cpu_ms_per_turn"] / bare["cpu_ms_per_turn"])
        report("turns a second", us["turns_per_s"])
        report(f"the same at {RELEASE}", before["turns_per_s"])
        report("the floor's", bare["turns_per_s"])

        print("One game. The floor syncs every hop to disk, and we sync only the append")
        us, bare = side_by_side([server], 1)
        report("median time from a turn to the opponent's socket", us["p50_ms"], "ms")
        report("the floor's", bare["p50_ms"], "ms")
        report("ratio", us["p50_ms"] / bare["p50_ms"], at_most=1.5)
