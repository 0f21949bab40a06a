"""Reading a server's cost, and reporting it."""

import statistics
import time
from collections import Counter
from contextlib import contextmanager

import psutil

from tests.support.waiting import wait_for

RUNS = 5


def processes_of(server):
    """Return the lasting processes of a `lettrine run`, itself and added replicas included, by service."""
    pids = [("supervisor", server.process.pid), *server.pids.items(), *server.replica_pids]
    return [(name, psutil.Process(pid)) for name, pid in pids]


def wait_until_idle(server):
    """Once workers have audited a game, their only child is the one that prepares the move generator."""
    server.wait_until_settled()
    wait_for(lambda: not psutil.Process(server.pid("workers")).children(), "the move generator", 120)


def memory_of(server):
    """Return the resident bytes of each service."""
    memory = Counter()
    for name, process in processes_of(server):
        memory[name] += process.memory_info().rss
    return memory


class Meter:
    """Adds up the server's CPU seconds, by service, and the time, over the spans that it is running."""

    def __init__(self, server):
        self._processes = processes_of(server)
        self.cpu = Counter()
        self.seconds = 0

    @contextmanager
    def running(self):
        before, start = self._read(), time.perf_counter()
        yield
        self.seconds += time.perf_counter() - start
        self.cpu += self._read() - before

    def cpu_ms(self, per):
        return 1000 * self.cpu.total() / per

    def _read(self):
        cpu = Counter()
        for name, process in self._processes:
            # With the children that have ended, such as Redis's rewrite of its file.
            cpu[name] += sum(process.cpu_times()[:4])
        return cpu


def medians(runs):
    return {key: statistics.median(run[key] for run in runs) for key in runs[0]}


def report(what, value, unit="", at_most=None, at_least=None):
    verdict = ""
    if at_most is not None:
        verdict = f"target: at most {at_most}, {'met' if value <= at_most else 'MISSED'}"
    if at_least is not None:
        verdict = f"target: at least {at_least}, {'met' if value >= at_least else 'MISSED'}"
    digits = 0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2 if abs(value) >= 1 else 3
    print(f"  {what:<58}{value:>10,.{digits}f} {unit:<4}{verdict}".rstrip(), flush=True)
