"""The bus, spread over two Redis."""

import asyncio
import subprocess
from contextlib import ExitStack

import pytest
import redis

from lettrine.cli.run.redis_program import find_redis
from lettrine.eventstore.deadlines import meet_deadlines
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client
from lettrine.streams.envelopes import RequestBatch, encode
from tests.support.api import started, turn
from tests.support.frames import next_frame
from tests.support.server import LETTRINE, environment, free_port
from tests.support.waiting import wait_for


@pytest.fixture
def redis_urls(tmp_path):
    """A store and two buses."""
    sockets = [tmp_path / name for name in "abc"]
    with ExitStack() as stack:
        for socket in sockets:
            command = [find_redis(), "--port", "0", "--unixsocket", socket, "--save", ""]
            stack.callback(stack.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL)).kill)
        wait_for(lambda: all(socket.exists() for socket in sockets), "Redis")
        yield [f"unix://{socket}" for socket in sockets]


def test_both_buses_carry_requests_limits_and_tables(redis_urls, start_server):
    store, *urls = redis_urls
    buses = [redis.Redis.from_url(url, protocol=2) for url in urls]
    buses[0].xadd(keys.OLDER_TABLE_UPDATES, {"m": "a line of chat"})
    server = start_server(
        LETTRINE_REDIS_URL=store, LETTRINE_BUS_URL=" ".join(urls), LETTRINE_RATE_LIMITS="on"
    )
    wait_for(lambda: not buses[0].exists(keys.OLDER_TABLE_UPDATES), "a release's table updates to go")

    def a_game_is_played_and_both_have_had_one():
        game, (first, second) = started(server)
        with second.socket(game, "after=4&table=1") as socket:
            assert next_frame(socket, type="table")["connected"][second.view(game)["seat"]]
            first.post(f"/games/{game}/chat", {"text": "hello"}).raise_for_status()
            assert next_frame(socket, type="chat")["text"] == "hello"
            first.take(game, turn("skip", 0))
            next_frame(socket, type="skipped")
        used = [bus.info("commandstats") for bus in buses]
        return all("cmdstat_spublish" in each and "cmdstat_incrby" in each for each in used)

    wait_for(a_game_is_played_and_both_have_had_one, "a game on each bus")

    first, second = (bus.xinfo_stream(keys.requests("game"))["entries-added"] for bus in buses)
    assert 0.5 < first / second < 2


@pytest.mark.parametrize("is_held", [False, True], ids=["unread", "held by a replica"])
def test_a_heartbeat_on_one_bus_passes_no_deadline_before_a_request_on_the_other(redis_urls, is_held):
    store, *urls = redis_urls
    for url in urls:
        other = redis.Redis.from_url(url, protocol=2)
        other.xgroup_create(keys.requests("game"), "game", 0, mkstream=True)
    other.xadd(keys.requests("game"), {"m": encode(RequestBatch("gateway", [], at=1000))})
    if is_held:
        other.xreadgroup("game", "dead", {keys.requests("game"): ">"})
    judged_at = set()

    class Outages:
        async def record_heartbeat(self, _partition, _at, due_by):
            judged_at.add(due_by)
            return []

    async def send_heartbeat():
        bus = Bus(Client(urls[0]), Client(store), "game", others=[Client(urls[1])])
        writing = asyncio.gather(*[client.write() for client in bus.clients], return_exceptions=True)
        await meet_deadlines(Outages(), bus, "game", 2000, None)
        writing.cancel()

    asyncio.run(send_heartbeat())

    assert judged_at == {1000}


@pytest.mark.parametrize("variable", ["LETTRINE_REDIS_URL", "LETTRINE_BUS_URL"])
def test_a_gateway_whose_redis_user_has_no_channels_stops_and_names_the_variable(
    redis_urls, variable, tmp_path
):
    urls = {"LETTRINE_REDIS_URL": redis_urls[0], "LETTRINE_BUS_URL": redis_urls[1]}
    redis.Redis.from_url(urls[variable], protocol=2).execute_command("ACL SETUSER default resetchannels")
    variables = environment(**urls, LETTRINE_PORT=str(free_port()), LETTRINE_DATA=str(tmp_path))

    done = subprocess.run(
        [LETTRINE, "serve", "gateway"], env=variables, capture_output=True, text=True, timeout=60
    )

    assert done.returncode != 0
    assert f"lettrine: {variable} is wrong: its Redis user may not use pub/sub" in done.stderr
