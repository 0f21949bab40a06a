"""The real product, started as its users start it."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import redis

from lettrine.streams import keys
from tests.support.waiting import wait_for

LETTRINE = str(Path(sys.executable).with_name("lettrine"))
# Making a client costs far more than a probe.
_prober = httpx.Client(timeout=5, trust_env=False, headers={"Connection": "close"})
_ports_given = set()


def environment(**variables):
    """Ours, less any setting that would point a test at somebody's real server."""
    return {k: v for k, v in os.environ.items() if not k.startswith("LETTRINE_")} | variables


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def is_healthy(url):
    try:
        return _prober.get(f"{url}/health").status_code == 200
    except httpx.TransportError:
        return False


def free_port():
    """The system can offer a port again before whoever was given it has begun to listen."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        if port not in _ports_given:
            _ports_given.add(port)
            return port


@contextmanager
def _stopped(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGCONT)


def _end(process):
    process.terminate()
    process.wait(30)


class Server:
    """One `lettrine run`. What it prints goes to `log`."""

    def __init__(self, folder, command=LETTRINE, **variables):
        self.data = Path(folder) / "data"
        self.log = Path(folder) / "server.log"
        self.port = 0
        self._command = command
        self._variables = {"LETTRINE_RATE_LIMITS": "off", "LETTRINE_BACKUPS": "off"} | variables
        self._replicas = []

    def start(self):
        """Start it, or start it again on the same port and folder."""
        with self.log.open("ab") as log:
            before = log.tell()
            self.process = subprocess.Popen(
                [self._command, "run", "--port", str(self.port), "--data", self.data],
                env=environment(**self._variables),
                cwd=self.data.parent,
                stdout=log,
                stderr=log,
            )

        def announced():
            said = self.log.read_bytes()[before:].decode()
            assert self.process.poll() is None, said
            return re.search(r"http://127\.0\.0\.1:(\d+)", said)

        try:
            found = wait_for(announced, "the server's address", 120)
        except BaseException:
            self.stop()
            raise
        self.url, self.port = found[0], int(found[1])
        return self

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        for process in (*self._replicas, self.process):
            _end(process)

    @property
    def pids(self):
        return self._state()["pids"]

    @property
    def replica_pids(self):
        """The service and the process of each added replica that is running."""
        return [(replica.args[-1], replica.pid) for replica in self._replicas if replica.poll() is None]

    @property
    def settings(self):
        """The variables that `lettrine serve` needs to join this server."""
        return self._variables | self._state()["settings"]

    def pid(self, name):
        return self.pids[name]

    def kill(self, name, wait=True):
        """kill -9 a service, `redis` or `bus`, and wait until a game can be played again."""
        pid = self.pid(name)
        os.kill(pid, signal.SIGKILL)
        wait_for(lambda: self.pid(name) != pid, f"a new {name}")
        if wait:
            self.wait_until_healthy()

    @contextmanager
    def paused(self, name):
        with _stopped(self.pid(name)):
            yield

    @contextmanager
    def paused_with_replicas(self, name):
        with ExitStack() as stack:
            stack.enter_context(self.paused(name))
            for replica in self._replicas:
                if replica.args[-1] == name and replica.poll() is None:
                    stack.enter_context(_stopped(replica.pid))
            yield

    @contextmanager
    def down(self, name):
        """kill -9 a service, and keep the supervisor from restarting it meanwhile."""
        with _stopped(self.process.pid):
            os.kill(self.pid(name), signal.SIGKILL)
            wait_for(lambda: is_gone(self.pid(name)), f"the end of {name}")
            yield
        self.wait_until_healthy()

    def wait_until_healthy(self):
        wait_for(lambda: is_healthy(self.url), "health")

    def wait_until_settled(self):
        """Wait until every game and room that is over has been archived and audited."""
        with self.redis() as store:
            kinds = ("archive", "audit", "room-archive", "room-audit")
            queues = [queue for kind in kinds for queue in keys.all_work(kind)]
            wait_for(lambda: not any(store.xlen(queue) for queue in queues), "the work queues to empty", 120)

    def wait_until_archived(self):
        with self.redis() as store:
            queues = keys.all_work("archive")
            wait_for(lambda: not any(store.xlen(queue) for queue in queues), "the archive")

    def add_replica(self, service, **variables):
        """Start one more process of `service`."""
        with self.log.open("ab") as log:
            command, env = [self._command, "serve", service], environment(**self.settings | variables)
            self._replicas.append(subprocess.Popen(command, env=env, stdout=log, stderr=log))
        return self._replicas[-1]

    def kill_last_replica(self):
        self._replicas[-1].kill()
        self._replicas[-1].wait()

    @contextmanager
    def temporary_replicas(self):
        """Stop, on leaving, the replicas that were added meanwhile."""
        kept = len(self._replicas)
        try:
            yield
        finally:
            while len(self._replicas) > kept:
                _end(self._replicas.pop())

    def add_gateway(self):
        """Start one more gateway, and return its URL."""
        port = free_port()
        self.add_replica("gateway", LETTRINE_PORT=str(port))
        wait_for(lambda: is_healthy(f"http://127.0.0.1:{port}"), "another gateway")
        return f"http://127.0.0.1:{port}"

    def redis(self, which="REDIS"):
        """Connect to the store, or to the `BUS`."""
        settings = self.settings
        return redis.Redis.from_url(
            settings.get(f"LETTRINE_{which}_URL", settings["LETTRINE_REDIS_URL"]), protocol=2
        )

    def _state(self):
        return json.loads((self.data / "run.json").read_text())
