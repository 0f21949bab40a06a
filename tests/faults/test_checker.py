"""The checker can fail: each test takes one safeguard away."""

import json
import os
from pathlib import Path

from tests.containers.stack import CLUSTER, ROOT, SERVICES, Stack, in_image
from tests.faults import failovers, faults, tournaments
from tests.faults.load import Load
from tests.faults.machine import Machine
from tests.faults.run import Run
from tests.faults.tables import CLOCK
from tests.support.room_api import started_room
from tests.support.tournaments import Hall

VERSION_CHECK = """elseif not last or last[1] ~= '0-' .. version or last[2][4] ~= tip then
  return 0
"""
NO_CHECK = """else
  version = string.sub(last[1], 3)
"""


def brief_load(stack, seed, rooms=0, patience=20):
    if rooms:
        # A new stack's first round waits for the pools to load the engine, which is no fault.
        started_room(stack)
    return Load(stack.url, seed, tables=12, patience=patience, mixed=False, rooms=rooms)


def wait_for_an_answer(load):
    load.wait_for(lambda: any(played.acknowledged for played in load.ledger.rooms), "an answer", 90)


def weakened(folder, name, limit):
    """Return a volume that lays over a source file a copy in which `limit` is never reached."""
    package = in_image("python", "-c", "import lettrine.streams as s; print(s.__path__[0])").strip() + "/.."
    source, copy = (ROOT / "shared/lettrine" / name).read_text(), folder / Path(name).name
    assert f"\n{limit} = " in source
    copy.write_text(source.replace(f"\n{limit} = ", f"\n{limit} = 10**9 + "))
    copy.chmod(0o644)
    return f"{copy}:{os.path.normpath(f'{package}/{name}')}:ro"


def kinds_found(run):
    return {finding.kind for finding in run.check(settle_seconds=5)}


def overlay(folder, *services, **settings):
    (folder / "overlay.json").write_text(json.dumps({"services": dict.fromkeys(services, settings)}))
    return folder / "overlay.json"


def test_without_the_version_check_turns_are_doubled(tmp_path, seed):
    script = (ROOT / "shared/lettrine/eventstore/append.lua").read_text()
    assert VERSION_CHECK in script
    (tmp_path / "append.lua").write_text(script.replace(VERSION_CHECK, NO_CHECK))
    (tmp_path / "append.lua").chmod(0o644)
    where = "import lettrine.eventstore as store; print(store.__path__[0])"
    inside = in_image("python", "-c", where).strip()

    with Stack(overlay(tmp_path, "game", volumes=[f"{tmp_path}/append.lua:{inside}/append.lua:ro"])) as stack:
        with brief_load(stack, seed) as load:
            load.wait_for(lambda: load.ledger.turns > 300 or load.ledger.findings, "some turns", 60)

        assert {"doubled", "audit"} <= kinds_found(Run(stack, load, seed))


def test_without_the_append_only_file_turns_are_lost(tmp_path, seed):
    command = "redis-server /etc/lettrine/store.conf --appendonly no"

    with Stack(overlay(tmp_path, "redis", command=command)) as stack:
        with brief_load(stack, seed, rooms=1) as load:
            load.wait_for_a_round()
            wait_for_an_answer(load)
            with faults.killed(*stack.containers("redis")):
                pass
            load.wait_for(lambda: load.ledger.findings, "a player to notice", 60)

        assert {"lost", "lost answer"} <= kinds_found(Run(stack, load, seed))


def test_without_waiting_for_replicas_a_failover_loses_turns(seed):
    """A primary that is killed has mostly passed on its writes. A stranded one has not."""
    with Stack(CLUSTER) as stack:
        run = Run(stack, brief_load(stack, seed), seed)
        run.inflict([(failovers.strand_primary, "cluster")] * 2)

        assert "lost" in kinds_found(run)


def test_with_clocks_that_go_by_the_date_a_step_drops_flags_unfairly(tmp_path, seed):
    volumes = [
        weakened(tmp_path, "streams/server_time.py", "TOLERANCE_MS"),
        weakened(tmp_path, "eventstore/outages.py", "GAP_MS"),
    ]
    machine = Machine(tmp_path)

    with Stack(machine.overlay, overlay(tmp_path, *SERVICES, volumes=volumes)) as stack:
        with brief_load(stack, seed) as load:
            load.wait_for_a_round()
            machine.clock.step(2 * CLOCK["base_seconds"])
            load.wait_for(lambda: load.ledger.findings, "a player to notice", 60)

        assert "unfair flag" in kinds_found(Run(stack, load, seed))


def test_without_outages_given_back_a_round_is_cut_short(tmp_path, seed):
    volumes = [weakened(tmp_path, "eventstore/outages.py", "GAP_MS")]

    with Stack(overlay(tmp_path, "duplicate", volumes=volumes)) as stack:
        run = Run(stack, brief_load(stack, seed, rooms=1, patience=90), seed)
        with run.load as load:
            wait_for_an_answer(load)
            faults.outlast_a_round(run, "duplicate")

        assert "short round" in kinds_found(run)


def test_a_round_paired_twice_and_a_result_lost_or_doubled_are_each_found():
    hall = Hall("swiss", 2).start()
    (pairing,) = hall.tournament.unfinished
    hall.record(pairing, 70)
    *opening, paired, result, _ = [json.loads(line.text) for line, _ in hall.steps]
    standings = [{"id": id, "wins": wins, "spread": spread} for id, (_, wins, spread) in hall.table.items()]

    def found(events, scores=(470, 400)):
        logs = {pairing.game: [{"scores": scores, "result": {"winners": [0]}}]}
        played = tournaments.PlayedTournament("open", [[pairing.game]])
        return {kind for kind, _ in tournaments.findings_in(played, [*opening, *events], standings, logs)}

    assert found([paired, result]) == set()
    assert "paired twice" in found([paired, paired, result])
    assert found([paired]) == {"lost result"}
    assert found([paired, result, result]) == {"result counted twice"}
    assert found([paired, result], scores=(480, 400)) == {"standings"}
