"""What some load costs a game that has nothing to do with it."""

import asyncio
import multiprocessing
import statistics
from contextlib import contextmanager
from itertools import cycle

from tests.bench.measure import report
from tests.bench.players import signed_in
from tests.bench.posting import Poster
from tests.bench.prepared import prepared_games
from tests.bench.servers import run

ROUNDS = 3
TURNS = 100
PAUSE_SECONDS = 0.04


async def turn_times(server):
    """Return how long each turn of one slow table took to reach the opponent's socket."""
    (pair,), scripts, waits = await signed_in(Poster(server.port), 1), cycle(prepared_games()), []
    while len(waits) < TURNS:
        await pair.sit_down(next(scripts))
        while taken := await pair.play(1):
            waits += taken
            await asyncio.sleep(PAUSE_SECONDS)
        await pair.finish()
    return waits


@contextmanager
def under(load, counts):
    """Run `load(ready, counts)` in a process of its own, so that it does not hold up the measuring loop."""
    forking = multiprocessing.get_context("fork")
    ready = forking.Event()
    process = forking.Process(target=lambda: run(load(ready, counts)))
    process.start()
    try:
        assert ready.wait(120), "the load did not start"
        yield
        assert process.is_alive(), "the load has failed"
    finally:
        process.kill()
        process.join()


def compare(server, load, counted, at_most=None):
    """Time turns with and without `load`, in turn. It adds to a count for each name in `counted`."""
    quiet, busy, counts = [], [], multiprocessing.Array("i", len(counted))
    for _ in range(ROUNDS):
        quiet += run(turn_times(server))
        with under(load, counts):
            busy += run(turn_times(server))
        run(asyncio.sleep(1))
    for name, count in zip(counted, counts, strict=True):
        report(name, count)
    report("median turn of another game, quiet", 1000 * statistics.median(quiet), "ms")
    report("the same, under this load", 1000 * statistics.median(busy), "ms")
    report("its 99th percentile", 1000 * statistics.quantiles(busy, n=100)[-1], "ms")
    report("ratio of the medians", statistics.median(busy) / statistics.median(quiet), at_most=at_most)
