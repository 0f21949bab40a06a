"""How soon a server is ready, and its memory when idle."""

import tempfile
import time

from tests.bench.measure import RUNS, medians, processes_of, report, wait_until_idle
from tests.support.api import play, started
from tests.support.server import Server


def once():
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        with Server(folder) as server:
            ready = time.perf_counter() - start
            for lexicon in ("en", "fr"):
                play(*started(server, lexicon=lexicon))
            wait_until_idle(server)
            memory = [process.memory_full_info() for _, process in processes_of(server)]
    return {"ready": ready, "rss": sum(m.rss for m in memory) / 1e6, "pss": sum(m.pss for m in memory) / 1e6}


def main():
    print("Footprint")
    found = medians([once() for _ in range(RUNS)])
    report("from `lettrine run` to its address", found["ready"], "s", at_most=5)
    report("resident memory, idle after a game in each language", found["rss"], "MB")
    report("the same, with shared pages counted once", found["pss"], "MB", at_most=300)
