"""The same services on a real Redis Cluster of three primaries."""

import asyncio
import os
import signal
import subprocess
from contextlib import ExitStack

import pytest
import redis

from lettrine.cli.run.redis_program import find_redis
from lettrine.errors import Unavailable
from lettrine.streams import connection, keys
from lettrine.streams.client import Client
from tests.support.api import play, started
from tests.support.frames import channel, next_frame
from tests.support.queue import enter, own_pool
from tests.support.server import free_port
from tests.support.waiting import wait_for

SLOTS = [(0, 5460), (5461, 10922), (10923, 16383)]


def answers(node):
    try:
        return node.ping()
    except redis.ConnectionError:
        return False


@pytest.fixture
def cluster(tmp_path):
    """The first is for the bus; the others are the cluster's nodes."""
    ports = [(free_port(), free_port()) for _ in range(4)]
    with ExitStack() as stack:
        for number, (port, gossip) in enumerate(ports):
            command = [
                find_redis(),
                "--bind",
                "127.0.0.1",
                "--port",
                str(port),
                "--save",
                "",
                "--dir",
                tmp_path,
            ]
            if number:
                command += ["--cluster-enabled", "yes", "--cluster-port", str(gossip)]
                command += ["--cluster-config-file", f"{port}.conf"]
            stack.callback(stack.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL)).kill)
        nodes = [redis.Redis.from_url(f"redis://127.0.0.1:{port}", protocol=2) for port, _ in ports[1:]]
        for node, slots in zip(nodes, SLOTS, strict=True):
            wait_for(lambda node=node: answers(node), "a node")
            node.execute_command("CLUSTER ADDSLOTSRANGE", *slots)
        for port, gossip in ports[2:]:
            nodes[0].execute_command("CLUSTER MEET", "127.0.0.1", port, gossip)
        wait_for(lambda: all(n.cluster("info")["cluster_state"] == "ok" for n in nodes), "the cluster")
        yield [f"redis://127.0.0.1:{port}" for port, _ in ports], nodes


def drop_subscriptions(nodes, channel):
    """A node that loses a slot ends its subscriptions unasked, and keeps their connections open."""
    slot = nodes[0].execute_command("CLUSTER KEYSLOT", channel)
    (node,) = [node for node, (low, high) in zip(nodes, SLOTS, strict=True) if low <= slot <= high]
    with node.pipeline(transaction=False) as both:
        both.execute_command("CLUSTER DELSLOTS", slot).execute_command("CLUSTER ADDSLOTS", slot).execute()


def test_games_are_played_watched_archived_and_audited_on_a_cluster(cluster, start_server):
    (bus, store, *_), nodes = cluster
    server = start_server(LETTRINE_REDIS_URL=store, LETTRINE_BUS_URL=bus)

    for _ in range(12):
        game, (first, second) = started(server, rules={"idle_rounds": 1})
        with second.socket(game) as socket:
            socket.read_to(4)
            play(game, [first, second], 1)
            second.take(game, {"type": "resign", "id": "r"})
            assert socket.read_to(7)[-1]["type"] == "game_ended"
    wait_for(lambda: first.get(f"/games/{game}/audit").json()["report"], "the last audit")
    wait_for(lambda: not any(node.keys("*:events:*") for node in nodes), "the archive")
    with channel(first) as told:
        told.read()
        holders = set()
        while len(holders) < len(nodes):
            enter(first, pool := own_pool())
            (holder,) = [node for node in nodes if node.keys("*:queue:ladder")]
            holders.add(holder)
        enter(second, pool)
        assert first.join(next_frame(told, status="matched")["game"])["origin"] == "match"

    game, (first, second) = started(server)
    with second.socket(game) as socket:
        socket.read_to(4)
        drop_subscriptions(nodes, keys.stream_feed(game))
        play(game, [first, second], 1)
        assert socket.read_to(5)[-1]["version"] == 5

    assert all(node.dbsize() for node in nodes)
    assert not any("errorstat_CROSSSLOT" in node.info("errorstats") for node in nodes)


def test_commands_that_wait_for_a_frozen_primary_go_to_the_node_that_takes_its_slot(cluster, monkeypatch):
    """The wait for a reply is made endless, so that it cannot be what frees them."""
    (_, url, *_), nodes = cluster
    monkeypatch.setattr(connection, "REPLY_SECONDS", 600)
    slot, frozen = nodes[0].execute_command("CLUSTER KEYSLOT", "a"), nodes[2].info()["process_id"]
    assert slot >= SLOTS[2][0]

    async def write_through_a_failover():
        client = Client(url)
        writing = asyncio.create_task(client.write())
        await client.topology.known.wait()
        os.kill(frozen, signal.SIGSTOP)
        connecting = client.call("SET", "a", "first")
        await client.call("GET", "b")
        queued = client.call("SET", "a", "second")
        for node in nodes[:2]:
            node.execute_command("CLUSTER DELSLOTSRANGE", *SLOTS[2])
        nodes[0].execute_command("CLUSTER ADDSLOTSRANGE", *SLOTS[2])
        with pytest.raises(Unavailable):
            await connecting
        assert await queued == b"OK"
        writing.cancel()

    asyncio.run(asyncio.wait_for(write_through_a_failover(), 10))
    assert nodes[0].get("a") == b"second"
