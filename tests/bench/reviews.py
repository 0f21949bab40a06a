"""How long a review takes, and how long a bot takes to answer while reviews and analyses never run out."""

import json
import statistics
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from tests.bench.measure import report
from tests.bench.servers import warm_server
from tests.support.api import Caller, best_turn, guest, play, started

GAMES = 20
REVIEWED_GAMES = 5
REVIEWERS = 20
ANALYSTS = 10
PATIENCE_SECONDS = 120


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


def played(server, seed):
    """Return the id of a whole game under the club's rules."""
    game, players = started(server, rules="club", seed=seed)
    play(game, players)
    return game


def review_seconds(caller, game):
    """From the request to the first judged turns, and to the end."""
    start, first = time.perf_counter(), None
    review = caller.post(f"/games/{game}/review").raise_for_status().json()
    while True:
        seconds = time.perf_counter() - start
        assert review["status"] != "failed"
        assert seconds < PATIENCE_SECONDS
        first = first or (seconds if review["turns"] else None)
        if review["status"] == "done":
            return first, seconds
        time.sleep(0.02)
        review = caller.get(f"/reviews/{review['id']}").raise_for_status().json()


def time_reviews(server):
    caller, games = Caller(server.url), [played(server, f"reviews {n}") for n in range(REVIEWED_GAMES + 1)]
    server.wait_until_settled()
    cold, *times = [review_seconds(caller, game) for game in games]
    report("first results, with the engine still to load", cold[0], "s")
    for what, each, target in zip(("first results", "done"), zip(*times, strict=True), (1, 10), strict=True):
        report(f"{what}: median of {len(each)} games", statistics.median(each), "s")
        report(f"{what}: slowest", max(each), "s", at_most=target)
    report("a review that is made already", 1000 * review_seconds(caller, games[0])[1], "ms")
    return games[0]


def keep_asking(server, path, bodies, enough):
    """Start one after another, and follow each.

    Each asker is a player, since one player's newer analyses would cut their older ones short.
    """
    caller = guest(server)
    while not enough.is_set():
        asked = caller.request("POST", path, content=bodies()).raise_for_status().json()
        while asked["status"] == "running" and not enough.wait(0.25):
            asked = caller.get(f"{path}/{asked['id']}").raise_for_status().json()
            caller.received.clear()
        assert asked["status"] != "failed"


def under_load(server, game):
    """Each file has a title of its own, and each position a score, or the work would be found done."""
    caller, numbers, enough = Caller(server.url), count(), threading.Event()
    gcg = caller.get(f"/games/{game}/gcg").raise_for_status().content
    entries = caller.get(f"/games/{game}/sheet").raise_for_status().json()["entries"]
    position = {"board": entries[5]["after"]["board"], "rack": entries[6]["rack"]}
    loads = {
        "/reviews": (REVIEWERS, lambda: b"#title %d\n%s" % (next(numbers), gcg)),
        "/analyses": (ANALYSTS, lambda: json.dumps(position | {"scores": [next(numbers), 0]})),
    }
    with ThreadPoolExecutor(REVIEWERS + ANALYSTS) as pool:
        askers = [
            pool.submit(keep_asking, server, path, bodies, enough)
            for path, (many, bodies) in loads.items()
            for _ in range(many)
        ]
        try:
            show(f"with {REVIEWERS} reviews and {ANALYSTS} analyses asked for", answers_ms(server))
        finally:
            enough.set()
    for asker in askers:
        asker.result()


def show(when, times):
    report(f"{when}: median of {len(times)} turns", statistics.median(times), "ms")
    report(f"{when}: 99th percentile", statistics.quantiles(times, n=100)[-1], "ms", at_most=100)


def main():
    # Or else the thread that times the bot would wait for this process's own askers.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    with warm_server() as server:
        print("The time for a game's review")
        game = time_reviews(server)
        print("The time for `expert` to answer, through the whole server")
        answers_ms(server)
        show("quiet", answers_ms(server))
        under_load(server, game)
    sys.setswitchinterval(usual)
