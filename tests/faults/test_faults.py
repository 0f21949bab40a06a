"""Nothing that was acknowledged is lost, whatever dies."""

from tests.containers.stack import CLUSTER, Stack
from tests.faults import failovers, schedule
from tests.faults.load import Load
from tests.faults.machine import Machine
from tests.faults.run import Run

RESUME_SECONDS = 3
SMALL = {"LETTRINE_REDIS_MEMORY": "128mb", "LETTRINE_BUS_MEMORY": "128mb"}


def test_play_soon_resumes_after_a_failover(seed):
    with Stack(CLUSTER) as stack:
        load = Load(stack.url, seed, tables=12, mixed=False, rooms=0)
        run = Run(stack, load, seed).inflict(
            [(failovers.kill_primary, "cluster"), (failovers.pause_primary, "cluster")] * 4
        )
        run.report_waits()

    assert run.longest_wait < RESUME_SECONDS


def test_play_survives_every_kind_of_fault(request, seed, tmp_path):
    machine = Machine(tmp_path)
    faults = schedule.schedule(schedule.ONE_REDIS, seed, request.config.getoption("faults"))
    faults = schedule.with_faults_of_the_machine(faults, seed)
    with Stack("tests/faults/small_disk.yml", machine.overlay, **SMALL) as stack:
        run = Run(stack, Load(stack.url, seed), seed, machine).inflict(
            faults, request.config.getoption("turns")
        )

        assert run.check() == []
    assert run.load.ledger.resyncs == 0
    assert run.longest_wait < RESUME_SECONDS


def test_a_cluster_that_waits_for_replicas_loses_nothing_in_failovers(request, seed):
    count = max(len(schedule.CLUSTER), request.config.getoption("faults") // 10)
    with Stack(CLUSTER, LETTRINE_WAIT_FOR_REPLICA="on") as stack:
        run = Run(stack, Load(stack.url, seed), seed).inflict(
            schedule.schedule(schedule.CLUSTER, seed, count)
        )

        assert run.check() == []
