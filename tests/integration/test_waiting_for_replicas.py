"""With LETTRINE_WAIT_FOR_REPLICA, nothing leaves Redis for good that a failover could take back."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
import redis

from lettrine.cli.run.redis_program import find_redis
from lettrine.streams import keys
from tests.support.api import guest, refusal, started
from tests.support.server import free_port
from tests.support.waiting import wait_for

RESIGN = {"type": "resign", "id": "r"}


def answers(node):
    with suppress(redis.ConnectionError):
        return node.ping()


@pytest.fixture
def nodes(tmp_path):
    """Three Redis, by port."""
    ports = [free_port() for _ in range(3)]
    with ExitStack() as stack:
        for port in ports:
            command = [find_redis(), "--bind", "127.0.0.1", "--port", str(port), "--dir", tmp_path]
            command += ["--save", "", "--dbfilename", f"{port}.rdb", "--repl-diskless-sync-delay", "0"]
            stack.callback(stack.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL)).kill)
        found = {port: redis.Redis.from_url(f"redis://127.0.0.1:{port}", protocol=2) for port in ports}
        wait_for(lambda: all(map(answers, found.values())), "the nodes")
        yield found


def test_an_ending_is_neither_acknowledged_nor_archived_until_a_replica_has_it(nodes, start_server):
    bus, primary, replica = nodes
    nodes[replica].replicaof("127.0.0.1", primary)
    server = start_server(
        LETTRINE_REDIS_URL=f"redis://127.0.0.1:{primary}",
        LETTRINE_BUS_URL=f"redis://127.0.0.1:{bus}",
        LETTRINE_WAIT_FOR_REPLICA="on",
    )
    game, (first, _) = started(server)
    nodes[replica].replicaof("NO", "ONE")

    assert refusal(first.send(game, RESIGN)) == (503, "unavailable")
    assert first.insist("GET", f"/games/{game}").json()["status"] == "finished"
    assert refusal(first.send(game, RESIGN)) == (503, "unavailable")
    assert refusal(first.get(f"/games/{game}/log")) == (503, "unavailable")
    assert nodes[primary].exists(keys.GAMES.events(game))

    nodes[replica].replicaof("127.0.0.1", primary)

    assert first.insist("POST", f"/games/{game}/turns", RESIGN).status_code == 200
    wait_for(lambda: not nodes[primary].exists(keys.GAMES.events(game)), "the archive")
    assert first.get(f"/games/{game}/log").status_code == 200


def test_a_creation_whose_seed_a_failover_took_back_can_be_sent_again(server):
    player = guest(server)

    with server.redis() as store, ThreadPoolExecutor(1) as thread:
        # A tombstone makes the first append fail just as a missing seed does.
        with server.paused("bag"), server.redis("BUS") as bus:
            earlier = games_asked_about(bus)
            answer = thread.submit(player.post, "/games", {})
            (game,) = wait_for(lambda: games_asked_about(bus) - earlier, "the request for a seed")
            store.set(keys.GAMES.tombstone(game), 1)

        assert refusal(answer.result()) == (503, "unavailable")
    assert player.post("/games", {}).status_code == 201


def games_asked_about(bus):
    asked = [json.loads(fields[b"m"])["requests"] for _, fields in bus.xrange(keys.requests("bag"))]
    return {body["game"] for batch in asked for _, body, *_ in batch if body["type"] == "commit"}
