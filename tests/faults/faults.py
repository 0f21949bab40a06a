"""The faults. Each is made, held, and undone. `run.random` makes every choice."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from docker.errors import APIError

from lettrine.streams import keys
from lettrine.streams.envelopes import REQUEST_LIFE_MS
from tests.containers.stack import POOLS, SERVICES, is_alive, redis, run_in, service_of
from tests.faults.network import cut
from tests.faults.rooms import ROUND_SECONDS
from tests.faults.stall import StalledSocket
from tests.support.api import Caller
from tests.support.waiting import wait_for

POISON = "poison"


@contextmanager
def killed(*containers):
    for container in containers:
        container.kill()
    try:
        yield
    finally:
        for container in containers:
            container.wait()
            container.start()


@contextmanager
def paused(container):
    def froze():
        """On a busy machine, Docker can give up before the kernel has frozen every thread."""
        try:
            container.pause()
        except APIError as error:
            if "unable to freeze" not in str(error):
                raise
            return False
        return True

    wait_for(froze, f"{container.name} to freeze")
    try:
        yield
    finally:
        container.unpause()


def kill(run, target):
    """With a replica alive, the victim stays down until every table has played without it."""
    victim, at = run.pick(target), time.monotonic()
    with killed(victim):
        if target in SERVICES:
            run.load.wait_for_a_round()
            run.resumed[target].append(run.load.ledger.longest_wait(at))
        else:
            run.hold()


def kill_all(run, target):
    with killed(*run.ready(target)):
        run.hold()


def outlast_a_round(run, target):
    """Keep every replica down for so long that a round would run out if the time were not given back."""
    with killed(*run.ready(target)):
        began = time.monotonic()
        time.sleep(ROUND_SECONDS + REQUEST_LIFE_MS / 1000)
    note_room_outage(run, began)


def note_room_outage(run, began):
    """Wait for the duplicate service to come back, and note until when no answer could have reached it."""
    replicas, looks = run.stack.containers("duplicate"), [began]

    def is_back():
        looks.append(time.monotonic())
        return any(map(is_alive, replicas))

    wait_for(is_back, "the duplicate service", 120)
    run.load.ledger.room_outages.append((began, looks[-2] - REQUEST_LIFE_MS / 1000))


def pause(run, target):
    with paused(run.pick(target)):
        run.hold()


def restart(run, target):
    _restart(run, run.pick(target))


def roll(run, _target):
    """Restart one replica of every service, and then the other."""
    replicas = [run.ready(service) for service in (*SERVICES, *POOLS)]
    for wave in zip(*replicas, strict=True):
        with ThreadPoolExecutor(len(wave)) as threads:
            list(threads.map(partial(_restart, run), wave))
        for container in wave:
            wait_for(lambda container=container: is_alive(container), container.name, 120)


def _restart(run, container):
    container.stop(timeout=30 if service_of(container) in POOLS else 15)
    if status := container.wait()["StatusCode"]:
        run.load.ledger.find("shutdown", "", f"{service_of(container)} ended with status {status}")
    container.start()


def isolate(run, target):
    with cut(run.pick(target)):
        run.hold()


def sever(run, target):
    """Cut one container from one service, and from nothing else."""
    one, other = target.split("/")
    with cut(run.pick(one), run.ready(other)):
        run.hold()


def fill_memory(run, target):
    victim = run.pick(target)
    limit = int(redis(victim, "CONFIG", "GET", "maxmemory")["maxmemory"])
    redis(victim, "SETRANGE", "ballast", limit, "x")
    wait_for(lambda: "errorstat_OOM" in _errors(victim), "a refusal for want of memory")
    run.hold()
    redis(victim, "DEL", "ballast")
    redis(victim, "CONFIG", "RESETSTAT")


def _errors(container):
    return run_in(
        container, "sh", "-c", "REDISCLI_AUTH=$(cat /secrets/redis-password) redis-cli info errorstats"
    )


def fill_disk(run, target):
    """Redis stops when it cannot write, and Docker keeps starting it again."""
    victim, (ballast,) = run.pick(target), run.stack.containers("ballast")
    started = victim.attrs["State"]["StartedAt"]
    assert run_in(ballast, "stat", "--file-system", "--format=%T", "/data").strip() == "tmpfs"
    ballast.exec_run(["dd", "if=/dev/zero", "of=/data/ballast", "bs=1M", "count=400"])
    wait_for(lambda: victim.reload() or victim.attrs["State"]["StartedAt"] != started, "Redis to stop", 60)
    run.hold()
    run_in(ballast, "rm", "/data/ballast")


def poison(run, target):
    """Put a message that cannot be handled in a stream, and wait until it is set aside."""
    store, partition = run.pick("redis"), run.random.choice(keys.PARTITIONS)
    if target == "feed":

        def reached_a_gateway():
            feeds = redis(store, "PUBSUB", "SHARDCHANNELS")[:20]
            return sum(redis(store, "SPUBLISH", feed, POISON) for feed in feeds)

        wait_for(reached_a_gateway, "a gateway to listen", 60)
        return
    if target == "work":
        node, stream, body = (
            store,
            keys.work(run.random.choice(["archive", "audit", "room-archive"]), partition),
            POISON,
        )
    else:
        wrapped = json.dumps({"sender": POISON, "requests": [[1, {"type": POISON}]]})
        service = run.random.choice(
            ["game", "duplicate", "tournaments", "dictionary", "scoring", "bag", "matchmaking", "records"]
        )
        run.ready(service)
        node, stream, body = run.pick("bus"), keys.requests(service), run.random.choice([POISON, wrapped])
    letters = keys.DEAD_WORK if target == "work" else keys.DEAD_LETTERS
    before = redis(store, "XLEN", letters)
    redis(node, "XADD", stream, "*", "m", body)
    wait_for(lambda: redis(store, "XLEN", letters) > before, "a dead letter", 60)


def stall(run, _target):
    """The others must play on meanwhile, and the reader must then get every event."""
    run.ready("gateway")
    game = run.load.ledger.games[-1].game
    socket = StalledSocket(run.stack.port, game)
    if not socket.jam():
        run.load.ledger.find(
            "unbounded", game, "the server kept taking frames from a socket that reads nothing"
        )
    run.load.wait_for_a_round()
    version = Caller(run.stack.url).insist("GET", f"/games/{game}").json()["version"]
    socket.read_to(version)
    if socket.versions[:version] != list(range(1, version + 1)):
        run.load.ledger.find("gap", game, f"a stalled socket got {socket.versions} of {version} events")
