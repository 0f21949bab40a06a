"""The faults of a cluster."""

import time
from contextlib import suppress

from tests.containers.stack import redis
from tests.faults.faults import killed, paused
from tests.faults.network import addresses_of, cut
from tests.support.waiting import wait_for


def shards(stack):
    """Return each primary with its replica, once all three replicas are in step."""

    def settled():
        nodes = stack.containers(*stack.stores)
        with suppress(AssertionError, KeyError):
            by_address = {address: node for node in nodes for address in addresses_of(node)}
            roles = [(node, redis(node, "ROLE")) for node in nodes]
            found = [(by_address[role[1]], node) for node, role in roles if role[3:4] == ["connected"]]
            return len(found) == 3 and sorted(found, key=lambda pair: min(node.name for node in pair))

    return wait_for(settled, "every replica to be in step", 120)


def promoted(replica):
    wait_for(lambda: redis(replica, "ROLE")[0] == "master", "a failover", 60)


def kill_primary(run, _target):
    _fail_over(run, killed, "a primary")


def pause_primary(run, _target):
    """It gives no sign, like one whose machine has died."""
    _fail_over(run, paused, "a primary, by a pause")


def _fail_over(run, stopped, victim):
    primary, replica = run.random.choice(shards(run.stack))
    at = time.monotonic()
    with stopped(primary):
        promoted(replica)
        # A turn that waits for a replica cannot be acknowledged until the old primary is back as one.
        if run.stack.variables.get("LETTRINE_WAIT_FOR_REPLICA") != "on":
            run.load.wait_for_a_round()
            run.resumed[victim].append(run.load.ledger.longest_wait(at))


def kill_replica(run, _target):
    with killed(run.random.choice(shards(run.stack))[1]):
        run.hold()


def strand_primary(run, _target):
    """The worst failover: the services still reach a primary that its cluster has given up on."""
    primary, replica = run.random.choice(shards(run.stack))
    with cut(primary, [node for node in run.stack.containers(*run.stack.stores) if node != primary]):
        promoted(replica)
        run.hold()
