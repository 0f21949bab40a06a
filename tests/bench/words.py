"""Senses and searches: how long they take, what they cost a game, and the memory that they keep."""

import asyncio
import random
import statistics
import time
from functools import partial
from itertools import cycle
from urllib.parse import urlencode

from tests.bench.bystander import compare
from tests.bench.measure import processes_of, report, wait_until_idle
from tests.bench.posting import Poster
from tests.bench.servers import run, warm_server
from tests.support.words import lexicon

TRIES = 200
SEARCHERS = 20
HARDEST = [
    ("pattern", "*", 400_000),
    ("pattern", "*E*A*I*S*R*N*T*E*", 0),
    ("pattern", "*?*?*?*?*?*?*?*?*", 200_000),
    ("pattern", "*E*?*I*?*E*?*S*", 100),
    ("pattern", "*A*A*A*A*A*A*A*A*A*A*A*A*A*A*Z*", 0),
    ("subanagram", "?" * 15, 400_000),
    ("subanagram", "AEIOURSTNLCDMPE", 5000),
    ("subanagram", "AEIRSTNO???????", 200_000),
    ("anagram", "AEIRS?????", 10_000),
    ("plus_one", "?" * 9, 50_000),
    ("hooks", "?" * 9, 50_000),
    ("benjamins", "??????S", 10_000),
]
"""Each with the place of a late page."""


def path_of(kind, letters, after=0, name="fr"):
    return f"/lexicons/{name}/search?{urlencode({'kind': kind, 'letters': letters, 'after': after})}"


def searches_by_kind():
    chance, words = random.Random(0), list(lexicon("fr"))

    def blanked(word, signs):
        return "".join(chance.choice(signs) if chance.random() < 0.25 else letter for letter in word)

    found = {
        kind: [
            path_of(kind, blanked(word, "?*" if kind == "pattern" else "?"))
            for word in chance.sample(words, TRIES)
        ]
        for kind in ("anagram", "subanagram", "pattern", "hooks", "benjamins", "plus_one")
    }
    return found | {"the hardest": [path_of(*each) for each in HARDEST] * (TRIES // len(HARDEST))}


def definitions(name):
    return [
        f"/lexicons/{name}/words/{word}" for word in random.Random(0).sample(list(lexicon(name)), 5 * TRIES)
    ]


async def milliseconds_of(server, paths):
    """The first is asked once more beforehand, since it opens the index."""
    poster, taken = Poster(server.port), []
    for path in [paths[0], *paths]:
        began = time.perf_counter()
        status, body = await poster.request("GET", path)
        taken.append(1000 * (time.perf_counter() - began))
        assert (status, b'"indexing"' in body) == (200, False), body
    poster.rest()
    return taken[1:]


async def searchers(server, paths, ready, counts):
    poster, following = Poster(server.port), cycle(paths)

    async def keep_searching():
        while True:
            counts[(await poster.request("GET", next(following)))[0] != 200] += 1

    ready.set()
    await asyncio.gather(*[keep_searching() for _ in range(SEARCHERS)])


def idle_megabytes(server):
    wait_until_idle(server)
    return sum(process.memory_full_info().pss for _, process in processes_of(server)) / 1e6


def main():
    print("Words, over HTTP, in `fr`")
    by_kind = searches_by_kind()
    with warm_server() as server:
        before = idle_megabytes(server)
        taken = run(milliseconds_of(server, definitions("fr")))
        report("a definition, median", statistics.median(taken), "ms", at_most=5)
        report("its 99th percentile", statistics.quantiles(taken, n=100)[-1], "ms", at_most=5)
        for kind, paths in by_kind.items():
            taken = run(milliseconds_of(server, paths))
            report(
                f"a search, 99th percentile: {kind}", statistics.quantiles(taken, n=100)[-1], "ms", at_most=50
            )
        run(milliseconds_of(server, definitions("en") + [path_of(*each, name="en") for each in HARDEST]))
        report(
            "growth of idle memory after these, in both languages",
            idle_megabytes(server) - before,
            "MB",
            at_most=20,
        )
        print(f"With {SEARCHERS} searches of every kind always under way")
        mixed = [path for paths in zip(*by_kind.values(), strict=False) for path in paths]
        compare(server, partial(searchers, server, mixed), ("searches", "searches refused"), at_most=1.5)
