"""How long a bot takes to answer, on a quiet server and on one that is never out of reviews."""

import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from tests.bench.measure import report
from tests.bench.turns import warm_server
from tests.support.api import Caller, best_turn, guest, play, started

GAMES = 20
REVIEWERS = 20


def answers_ms(server):
    """From a person's turn on their socket to the bot's."""
    player, times = guest(server), []
    for number in range(GAMES):
        game = player.create(bots=["expert"], seed=f"reviews {number}")
        with player.socket(game) as socket:
            player.join(game)
            socket.read_to(4)
            while (view := player.view(game))["status"] == "playing":
                if view["to_move"] != view["seat"]:
                    socket.read_to(view["version"] + 1)
                    continue
                socket.send(best_turn(view))
                socket.read_to(view["version"] + 1)
                start = time.perf_counter()
                if socket.read_to(view["version"] + 2)[-1]["type"] != "game_ended":
                    times.append(1000 * (time.perf_counter() - start))
    return times


def keep_reviewing(server, gcg, titles, enough):
    """Return how many reviews were done. Each file has a title of its own, or its review would be found."""
    caller, done = Caller(server.url), 0
    while not enough.is_set():
        asked = caller.request("POST", "/reviews", content=b"#title %d\n%s" % (next(titles), gcg))
        path = f"/reviews/{asked.raise_for_status().json()['id']}"
        while not enough.wait(0.25) and caller.get(path).json()["status"] != "done":
            pass
        done += not enough.is_set()
    return done


def show(when, times):
    report(f"{when}: median of {len(times)} turns", statistics.median(times), "ms")
    report(f"{when}: 99th percentile", statistics.quantiles(times, n=100)[-1], "ms", at_most=100)


def main():
    print("The time for `expert` to answer, through the whole server")
    with warm_server() as server, ThreadPoolExecutor(REVIEWERS) as pool:
        game, players = started(server, seed="reviews")
        play(game, players)
        gcg = players[0].get(f"/games/{game}/gcg").raise_for_status().content
        answers_ms(server)
        show("quiet", answers_ms(server))

        titles, enough, start = count(), threading.Event(), time.perf_counter()
        reviewers = [pool.submit(keep_reviewing, server, gcg, titles, enough) for _ in range(REVIEWERS)]
        try:
            show(f"with {REVIEWERS} reviews asked for", answers_ms(server))
        finally:
            enough.set()
        done = sum(reviewer.result() for reviewer in reviewers)
        report("reviews done meanwhile", done / (time.perf_counter() - start), "/s")
