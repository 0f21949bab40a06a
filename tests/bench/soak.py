"""Memory over 20,000 finished games. They are short, so that the run takes minutes."""

import asyncio
from functools import reduce
from itertools import cycle
from operator import or_

from tests.bench.measure import memory_of, report
from tests.bench.players import in_turn, signed_in
from tests.bench.posting import Poster
from tests.bench.prepared import prepared_games
from tests.bench.servers import run, warm_server

PAIRS = 50
ROUNDS = 8
GAMES_A_ROUND = 2500
TURNS = 2


async def soak(server):
    poster, scripts = Poster(server.port), cycle(prepared_games())
    pairs = await signed_in(poster, PAIRS)

    async def play(pair):
        for _ in range(GAMES_A_ROUND // PAIRS):
            await pair.sit_down(next(scripts))
            await pair.play(TURNS)
            await pair.finish()

    names = list(memory_of(server))
    print(f"  {'games':>7}", *[f"{name[:9]:>10}" for name in names], sep="")
    history = []
    for done in range(1, ROUNDS + 1):
        await in_turn(map(play, pairs), at_once=PAIRS)
        poster.rest()
        await asyncio.to_thread(server.wait_until_settled)
        history.append(memory := memory_of(server))
        print(
            f"  {done * GAMES_A_ROUND:>7,}",
            *[f"{memory[name] / 1e6:>10.1f}" for name in names],
            sep="",
            flush=True,
        )
    # Peaks, since the bus holds the last seconds' requests, and so rises and falls.
    first, second = (reduce(or_, half) for half in (history[: ROUNDS // 2], history[ROUNDS // 2 :]))
    growth = max(100 * (second[name] / first[name] - 1) for name in names)
    report("the largest rise of a process's peak, in the second half", growth, "%", at_most=10)


def main():
    print("Resident memory in MB, as games finish")
    with warm_server() as server:
        run(soak(server), 3000)
