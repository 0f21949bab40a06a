"""The chart, on a real control plane and kubelet, through a real ingress controller."""

import re

import httpx

from tests.containers.stack import POOLS, SERVICES, run_in
from tests.faults.checker import check
from tests.faults.load import Load
from tests.support.api import Caller, play, started
from tests.support.waiting import wait_for

RELEASE = "app.kubernetes.io/instance=lettrine"
# A new Deployment has one replica, until its autoscaler asks for the fewest.
READY_TWICE = "jsonpath={.status.readyReplicas}=2"


def pods(cluster, *options):
    return {pod["metadata"]["name"]: pod for pod in cluster.get("pods", *options)}


def gateways(cluster):
    return pods(cluster, "--selector", "app.kubernetes.io/component=gateway")


def in_records(cluster, *command):
    return cluster.kubectl("exec", "deployment/lettrine-records", "--", *command)


def restarts(cluster):
    statuses = [each for pod in pods(cluster).values() for each in pod["status"]["containerStatuses"]]
    return sum(each["restartCount"] for each in statuses)


def scrape(cluster, port):
    address = next(iter(gateways(cluster).values()))["status"]["podIP"]
    return cluster.node.exec_run(f"busybox wget -q -O - http://{address}:{port}/metrics").output.decode()


def test_every_service_runs_under_the_restricted_standard(cluster):
    running = {pod["spec"]["containers"][0]["name"] for pod in pods(cluster).values()}

    assert running == {*SERVICES, *POOLS, "backups"}
    assert restarts(cluster) == 0
    # The same namespace does refuse a pod that is not restricted.
    assert b"violates PodSecurity" in cluster.node.exec_run("/tools/kubectl run plain --image none").output


def test_a_whole_game_is_played_watched_and_audited(cluster):
    game, players = started(cluster)

    with Caller(cluster.url).socket(game) as socket:
        view = play(game, players)
        heard = socket.read_to(view["version"])

    assert view["status"] == "finished"
    assert [event["version"] for event in heard] == list(range(1, view["version"] + 1))
    report = wait_for(lambda: players[0].get(f"/games/{game}/audit").json()["report"], "the audit", 60)
    assert report["verdict"] == "verified"


def test_metrics_are_served_on_their_port_and_never_by_the_ingress(cluster):
    assert "lettrine_playable 1.0" in scrape(cluster, 9000)
    assert "404" in scrape(cluster, 8000)
    assert httpx.get(f"{cluster.url}/metrics", trust_env=False).status_code == 404


def test_every_service_is_rolled_during_play_and_no_turn_is_lost_or_doubled(cluster, stores):
    before = pods(cluster).keys()

    with Load(cluster.url, "roll", tables=4, think_seconds=0.5, rooms=1) as load:
        load.wait_for_a_round()
        turns = load.ledger.turns
        cluster.upgrade("--set", "settings.LETTRINE_BACKUPS_KEPT=3")
        wait_for(lambda: not before & pods(cluster).keys(), "the old pods to end", 60)
        during = load.ledger.turns - turns
        load.wait_for_a_round()

    ledger = load.ledger
    print(f"{during} turns during the roll, {ledger.resent} resent, {ledger.reconnections} reconnections")
    print(f"the longest wait for a turn was {ledger.longest_wait(0):.1f} s")
    assert check(stores, ledger) == []
    assert during > 0
    assert restarts(cluster) == 0


def test_a_scheduled_backup_is_on_the_volume_and_in_the_metrics(cluster):
    made = re.compile(r"^lettrine_last_good_backup_timestamp_seconds [1-9]", re.MULTILINE)

    wait_for(lambda: made.search(scrape(cluster, 9000)), "a backup", 120)

    assert ".zip" in run_in(cluster.node, "ls", "/backups")


def test_a_game_goes_on_after_an_upgrade_that_stops_every_pod_first(cluster, stores):
    game, players = started(cluster)
    before = play(game, players, turns=4)

    in_records(cluster, "lettrine", "backup", "backup.zip")
    cluster.kubectl("delete", "deployment", "--selector", RELEASE, "--cascade=foreground")
    assert pods(cluster) == {}
    cluster.upgrade()
    cluster.kubectl("wait", "deployment/lettrine-gateway", "--for", READY_TWICE, "--timeout", "2m")
    stores.wait_until_playable()

    assert players[0].insist("GET", f"/games/{game}").json()["board"] == before["board"]
    assert play(game, players)["status"] == "finished"


def test_the_doctor_finds_nothing_wrong(cluster):
    assert "No problem was found." in in_records(cluster, "lettrine", "doctor")


def test_a_drain_takes_one_gateway_at_a_time(cluster):
    drain = "/tools/kubectl drain node --pod-selector app.kubernetes.io/component=gateway"

    said = cluster.node.exec_run(f"{drain} --delete-emptydir-data --timeout 3s").output.decode()

    assert "would violate the pod's disruption budget" in said
    staying = [pod for pod in gateways(cluster).values() if "deletionTimestamp" not in pod["metadata"]]
    assert [pod["status"]["phase"] for pod in staying].count("Running") == 1
    cluster.kubectl("uncordon", "node")
