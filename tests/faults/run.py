"""One run: a schedule of faults under load, then the checker."""

import base64
import json
import statistics
import time
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

from docker.errors import APIError

from lettrine.streams import keys
from tests.containers.stack import POOLS, SERVICES, is_alive, redis
from tests.faults.checker import check
from tests.faults.faults import POISON
from tests.faults.ledger import Finding
from tests.support.waiting import wait_for

# Most faults are brief, and some outlast every time-out in the product.
HOLDS = (0.1, 0.2, 0.2, 0.5, 0.5, 0.5, 1, 1, 1, 2, 3, 6)
SLOWEST_TURNS_A_SECOND = 5


class Run:
    """`resumed` has, by victim, the longest wait of a turn after each kill that left a replica alive."""

    def __init__(self, stack, load, seed, machine=None):
        self.stack, self.load, self.machine, self._seed = stack, load, machine, seed
        self.resumed = defaultdict(list)
        self.made = Counter()
        self._began = time.monotonic()

    def inflict(self, faults, turns=0):
        """Make each fault once play has recovered from the last, then play on up to `turns`."""
        with self.load as load:
            load.wait_for_a_round()
            for number, (fault, target) in enumerate(faults, 1):
                self.random = Random(f"{self._seed} fault {number}")
                print(
                    f"{self._seconds():4} s {load.ledger.turns:6} turns  {number}: {fault.__name__} {target}"
                )
                fault(self, target)
                self.made[fault.__name__] += 1
                self._wait_for_play()
            load.wait_for(lambda: load.ledger.turns >= turns, "the turns", 1 + turns / SLOWEST_TURNS_A_SECOND)
        return self

    def check(self, **options):
        findings = check(self.stack, self.load.ledger, **options) + list(self._dead_letters())
        self._report(findings)
        return findings

    @property
    def longest_wait(self):
        return max(wait for waits in self.resumed.values() for wait in waits)

    def report_waits(self):
        for victim, waits in sorted(self.resumed.items()):
            middle, worst = statistics.median(waits), max(waits)
            print(
                f"{len(waits)} kills of {victim}: resumed in {middle:.2f} s (median), {worst:.2f} s at worst"
            )

    def hold(self):
        time.sleep(self.random.choice(HOLDS))

    def pick(self, service):
        return self.random.choice(self.ready(service))

    def ready(self, service):
        """Return the service's containers, once all have recovered from earlier faults."""
        found = self.stack.containers(service)
        wait_for(lambda: all(_is_ready(service, each) for each in found), f"{service} to be back", 120)
        return found

    def _wait_for_play(self):
        try:
            self.load.wait_for_a_round()
        except TimeoutError:
            for container in self.stack.containers():
                print(container.name, container.status, container.logs(tail=8).decode(errors="replace"))
            raise

    def _dead_letters(self):
        """Only poison may end up there: anything else is a request or a job that broke a service."""
        node, streams = self.stack.primaries()[0], (keys.DEAD_LETTERS, keys.DEAD_WORK)
        for _, (_, text) in (
            entry for stream in streams for entry in redis(node, "XRANGE", stream, "-", "+")
        ):
            letter = json.loads(text)
            if POISON.encode() not in base64.b64decode(letter["body"]):
                yield Finding("dead letter", "", f"{letter['stream']}: {letter['cause']}")

    def _seconds(self):
        return round(time.monotonic() - self._began)

    def _report(self, findings):
        ledger = self.load.ledger
        rated = self.stack.sql("SELECT count(*) FROM rated_games")[0]["count"]
        print(f"seed {self._seed}, {self._seconds()} s: {self.made.total()} faults {dict(self.made)}")
        print(f"{ledger.turns} turns acknowledged in {len(ledger.games)} games, {rated} of them rated")
        answers = sum(played.acknowledged for played in ledger.rooms)
        print(f"{answers} answers acknowledged in {len(ledger.rooms)} rooms")
        rounds = sum(len(played.told) for played in ledger.tournaments)
        print(f"{rounds} rounds paired in {len(ledger.tournaments)} tournaments")
        print(f"{sum(played.flagged for played in ledger.games)} flags fell")
        print(f"{ledger.resent} turns resent, {ledger.reconnections} reconnections, {ledger.resyncs} resyncs")
        self.report_waits()
        print(f"findings: {dict(Counter(finding.kind for finding in findings))}")
        games = {played.game: played for played in ledger.games}
        for finding in findings[:10]:
            print(finding)
            if played := games.get(finding.game):
                print(
                    f"  played from {played.began - self._began:.1f} s to {played.ended - self._began:.1f} s"
                )


def _is_ready(service, container):
    with suppress(AssertionError, APIError):
        if service in (*SERVICES, *POOLS):
            return is_alive(container)
        container.reload()
        if service == "postgres":
            return container.exec_run(["pg_isready", "--host", "127.0.0.1"]).exit_code == 0
        return container.status == "running" and (service == "proxy" or redis(container, "PING"))
    return False
