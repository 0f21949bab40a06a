"""Which faults come, and in what order. A seed always gives the same."""

from itertools import product
from random import Random

from tests.containers.stack import POOLS, SERVICES
from tests.faults import failovers, faults, machine

LINKS = (
    *("game/redis", "game/bus", "gateway/redis", "gateway/bus", "bag/redis"),
    *("duplicate/redis", "duplicate/bus", "tournaments/redis", "tournaments/bus"),
    *("matchmaking/redis", "workers/bus", "records/postgres", "proxy/gateway"),
    *("play/bus", "analysis/bus"),
)
ONE_REDIS = [
    *product(
        (faults.kill, faults.pause, faults.restart, faults.isolate),
        (*SERVICES, *POOLS, "redis", "bus", "postgres"),
    ),
    *product(
        [faults.kill], ("gateway", "game", "duplicate", "dictionary", "scoring", "bag", "redis", "proxy")
    ),
    *product([faults.kill_all], ("game", "duplicate", "tournaments", "bag", "records", "workers", *POOLS)),
    *product([faults.sever], LINKS),
    *product([faults.fill_memory], ("redis", "bus")),
    *product([faults.poison], ("request", "request", "work", "feed")),
    (faults.outlast_a_round, "duplicate"),
    (faults.fill_disk, "redis"),
    (faults.stall, "socket"),
    (faults.roll, "all"),
]
OF_THE_MACHINE = [
    *product([machine.step_clock], ("forward", "back") * 10),
    *product([machine.cut_power], ("dropped", "zeroed") * 10),
]
CLUSTER = [
    *product((failovers.kill_primary, failovers.strand_primary, failovers.pause_primary), ["cluster"]),
    (failovers.kill_replica, "cluster"),
    (faults.kill, "game"),
]


def schedule(deck, seed, count):
    """Deal `deck` again and again. One fault of each kind comes first, so that a short run has them all."""
    random, dealt = Random(seed), []
    while len(dealt) < count:
        dealt += random.sample(deck, len(deck))
    first = {fault: place for place, (fault, _) in reversed(list(enumerate(dealt)))}.values()
    return [dealt[place] for place in sorted(range(len(dealt)), key=lambda place: place not in first)][:count]


def with_faults_of_the_machine(dealt, seed):
    """Slip all of them in, however short the run."""
    random, mixed = Random(f"{seed} machine"), list(dealt)
    for fault in OF_THE_MACHINE:
        mixed.insert(random.randint(0, len(mixed)), fault)
    return mixed
