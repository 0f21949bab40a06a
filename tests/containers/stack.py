"""The Compose file, run by testcontainers under a project name of its own."""

import json
import secrets
import subprocess
import sys
import warnings
from functools import cache, cached_property
from pathlib import Path

import docker
from testcontainers.compose import DockerCompose

from tests.containers.images import base_images
from tests.support.server import environment, free_port, is_healthy
from tests.support.waiting import wait_for

ROOT = Path(__file__).parents[2]
SERVICES = (
    "gateway",
    "game",
    "duplicate",
    "tournaments",
    "dictionary",
    "scoring",
    "bag",
    "matchmaking",
    "records",
    "workers",
)
POOLS = ("play", "analysis")
NODES = ("redis", *[f"redis-{number}" for number in range(2, 7)])
BUSES, CLUSTER, TLS = "deploy/buses.yml", "deploy/cluster.yml", "deploy/tls.yml"
UNSHARED = "tests/containers/unshared.yml"
IMAGE = "lettrine-test"
COMPOSE_SECONDS = 1200


@cache
def engine():
    return docker.from_env(timeout=120)


@cache
def compose_program():
    if subprocess.run(["docker", "compose", "version"], capture_output=True).returncode == 0:
        return ["docker", "compose"]
    folder = subprocess.check_output([sys.executable, ROOT / "scripts/tool.py", "docker-compose"], text=True)
    return [f"{folder.strip()}/docker-compose"]


@cache
def build_once():
    Stack().compose("build")


def _free_cluster_net():
    """Outside the ranges that Docker hands out, and not that of a network left behind."""
    taken = {
        pool["Subnet"] for each in engine().networks.list() for pool in each.attrs["IPAM"]["Config"] or ()
    }
    return next(f"172.16.{number}" for number in range(78, 255) if f"172.16.{number}.0/24" not in taken)


class Stack(DockerCompose):
    """Two replicas of each service, on a port of the loopback. Keywords are the Compose file's variables."""

    def __init__(self, *overlays, **variables):
        files = ["docker-compose.yml", *map(str, overlays), "tests/containers/testing.yml"]
        super().__init__(ROOT, files)
        self.project = f"lettrine-test-{secrets.token_hex(4)}"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.stores = NODES if CLUSTER in overlays else NODES[:1]
        self.buses = ("bus", "bus-2") if BUSES in overlays else ("bus",)
        self.variables = {
            **base_images(),
            "LETTRINE_IMAGE": IMAGE,
            "LETTRINE_HTTP": f"127.0.0.1:{self.port}",
            "LETTRINE_REPLICAS": "2",
            "LETTRINE_RATE_LIMITS": "off",
            "LETTRINE_BACKUPS": "off",
            "LETTRINE_CLUSTER_NET": _free_cluster_net(),
            **variables,
        }

    @cached_property
    def compose_command_property(self):
        files = [part for file in self.compose_file_name for part in ("--file", file)]
        return [*compose_program(), "--project-name", self.project, "--env-file", "/dev/null", *files]

    def _run_command(self, cmd, context=None, **options):
        variables = environment(**self.variables)
        done = subprocess.run(
            cmd, capture_output=True, cwd=ROOT, env=variables, timeout=COMPOSE_SECONDS, **options
        )
        assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")[-4000:]
        return done

    def compose(self, *arguments, **options):
        return self._run_command([*self.compose_command_property, *arguments], **options).stdout

    def start(self):
        build_once()
        super().start()

    def stop(self, down=True):
        for container in self.containers():
            if container.status == "paused":
                container.unpause()
        self.down("--volumes", "--remove-orphans", "--timeout", "1")

    def down(self, *options):
        """Docker 20.10 can miscount a network's endpoints, and then keeps it, empty, until a restart."""
        try:
            self.compose("down", *options)
        except AssertionError as error:
            if "has active endpoints" not in str(error) or self.containers():
                raise
            warnings.warn(f"Docker keeps an empty network of {self.project}.", stacklevel=2)

    def containers(self, *services):
        """Return this stack's containers, or those of `services`, in the order of their names."""
        found = engine().containers.list(
            all=True, filters={"label": f"com.docker.compose.project={self.project}"}
        )
        return sorted(
            (each for each in found if not services or service_of(each) in services), key=lambda c: c.name
        )

    def wait_until_playable(self):
        wait_for(lambda: is_healthy(self.url), "a game to be playable", 120)

    def sql(self, query):
        """Return the rows of `query`, as dictionaries."""
        (postgres,) = self.containers("postgres")
        wrapped = f"SELECT coalesce(json_agg(found), '[]') FROM ({query}) found"
        return json.loads(run_in(postgres, "psql", "--username", "lettrine", "-Atc", wrapped))

    def primaries(self):
        return [node for node in self.containers(*self.stores) if redis(node, "ROLE")[0] == "master"]


def in_image(*command):
    build_once()
    return engine().containers.run(IMAGE, list(command), network_mode="none", remove=True).decode()


def service_of(container):
    return container.labels["com.docker.compose.service"]


def run_in(container, *command):
    status, output = container.exec_run(list(map(str, command)))
    assert status == 0, output.decode(errors="replace")
    return output.decode(errors="replace")


def redis(container, *command):
    """Return the reply of the Redis in `container`, which no port leads to."""
    client = 'REDISCLI_AUTH=$(cat /secrets/redis-password) exec redis-cli -e -c --json "$@"'
    return json.loads(run_in(container, "sh", "-c", client, "sh", *command))


def is_alive(container):
    """Tell whether a service has reached both Redis since its container last started."""
    container.reload()
    return container.status == "running" and container.exec_run(["test", "-e", "/tmp/alive"]).exit_code == 0
