"""Celery pools as operators start them, each replica with an empty folder of its own."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from lettrine.workers.celery_app import celery_app
from lettrine.workers.pools import count_replicas
from tests.support.accounts import lettrine
from tests.support.api import best_turn, guest, my_turn_or_the_end, turn
from tests.support.server import LETTRINE, environment
from tests.support.waiting import wait_for
from tests.support.words import lexicon

WORKER = [Path(LETTRINE).with_name("celery"), "--app", "lettrine.workers.tasks", "worker"]


@contextmanager
def pool(server, queue, folder):
    """Yield a replica, whose log is beside its folder."""
    own = {"LETTRINE_DATA": str(folder), "LETTRINE_ALIVE_FILE": str(folder / "alive")}
    command = [*WORKER, "--queues", queue, "--hostname", folder.name, "--without-gossip", "--without-mingle"]
    with folder.with_suffix(".log").open("wb") as log:
        replica = subprocess.Popen(command, env=environment(**server.settings | own), stderr=log)
    try:
        yield replica
    finally:
        replica.kill()
        replica.wait()


def test_each_pool_runs_its_own_jobs_with_a_list_that_it_fetches(start_server, tmp_path):
    server = start_server(LETTRINE_CELERY_POOLS="external")
    with pool(server, "play", tmp_path / "play") as playing:
        (tmp_path / "words").write_text("\n".join(word for word in lexicon("en") if len(word) <= 4))
        lettrine("lexicon", "add", "short", tmp_path / "words", "--language", "en", "--data", server.data)
        player = guest(server)
        game = player.create(bots=["club"], lexicon="short", seed="demo")
        player.join(game)
        wait_for((tmp_path / "play/alive").exists, "the pool", 240)
        player.take(game, best_turn(my_turn_or_the_end(player, game)))
        view = my_turn_or_the_end(player, game)
        player.take(game, turn("resign", view["turn"]))

        assert view["players"][0]["score"] > 0
        with server.redis("BUS") as bus:
            wait_for(lambda: bus.llen("celery:analysis"), "the audit to wait for its pool")
        with pool(server, "analysis", tmp_path / "analysis"):
            report = wait_for(lambda: player.get(f"/games/{game}/audit").json()["report"], "the audit", 120)
            assert report["verdict"] == "verified"
            app = celery_app(server.settings["LETTRINE_BUS_URL"])
            wait_for(lambda: count_replicas(app) == {"play": 1, "analysis": 1}, "both to be counted")
            log = tmp_path / "analysis.log"
            wait_for(lambda: '"lexicons": ["short"]' in log.read_text(), "the added list to be loaded")

        playing.terminate()
        assert playing.wait(30) == 0
    records = [json.loads(line) for line in (tmp_path / "play.log").read_text().splitlines()]
    assert {record["service"] for record in records} == {"play"}
    assert not [record for record in records if record["level"] == "error"]


@pytest.mark.parametrize(
    ("name", "value"), [("LETTRINE_BUS_URL", "redis://bus:port"), ("LETTRINE_ALIVE_FILE", "/dev/null/alive")]
)
def test_a_bad_setting_stops_a_pool_at_its_start(tmp_path, name, value):
    variables = {"LETTRINE_REDIS_URL": f"unix://{tmp_path}/none", "LETTRINE_DATA": str(tmp_path), name: value}

    done = subprocess.run(WORKER, env=environment(**variables), capture_output=True, text=True, timeout=60)

    assert done.returncode == 2
    assert f"{name} is wrong" in done.stderr
