"""How soon a server is ready, and its memory when idle, beside the release's."""

import compileall
import tempfile
import time

from tests.bench.measure import RUNS, medians, processes_of, report, wait_until_idle
from tests.bench.release import RELEASE, REPOSITORY, released_source
from tests.support.api import play, started
from tests.support.server import Server


def once(source):
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        with Server(folder, PYTHONPATH=f"{source}/services:{source}/shared") as server:
            ready = time.perf_counter() - start
            for lexicon in ("en", "fr"):
                play(*started(server, lexicon=lexicon))
            wait_until_idle(server)
            memory = [process.memory_full_info() for _, process in processes_of(server)]
    return {"ready": ready, "rss": sum(m.rss for m in memory) / 1e6, "pss": sum(m.pss for m in memory) / 1e6}


def main():
    print("Footprint. Stop any other server first: it would take a share of the libraries' pages")
    sources = (REPOSITORY, released_source())
    for source in sources:
        # As in any installation. Compiling at each start would cost time and memory.
        for root in ("services", "shared"):
            compileall.compile_dir(source / root, quiet=1)
    runs = [[once(source) for source in sources] for _ in range(RUNS)]
    us, release = (medians(each) for each in zip(*runs, strict=True))
    report("from `lettrine run` to its address", us["ready"], "s", at_most=5)
    report(f"  {RELEASE}'s", release["ready"], "s")
    report("resident memory, idle after a game in each language", us["rss"], "MB")
    report(f"  {RELEASE}'s", release["rss"], "MB")
    report("the same, with shared pages counted once", us["pss"], "MB", at_most=300)
    report(f"  {RELEASE}'s", release["pss"], "MB")
    report("  ratio", us["pss"] / release["pss"])
