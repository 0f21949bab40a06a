import json

import pytest

from tests.containers.stack import BUSES, IMAGE, Stack, run_in
from tests.kubernetes.cluster import running_cluster


@pytest.fixture(scope="session")
def stores():
    """The Compose file's Redis, two buses and PostgreSQL, with none of its services."""
    stack = Stack(BUSES)
    stack.services = ["redis", *stack.buses, "postgres"]
    with stack:
        yield stack


@pytest.fixture(scope="session")
def cluster(stores, request):
    """A cluster with the chart installed. The stores' `url` leads to it, as it would to their own proxy."""
    with running_cluster(f"{stores.project}_default") as running:
        running.load(IMAGE)
        running.kubectl("apply", "--filename", "/tests/prepared.yml")
        values = ["--values", "/tests/values.yml", "--set-json", f"stores={json.dumps(urls_of(stores))}"]
        image = ["--set", f"image.repository={IMAGE}"]
        try:
            running.helm("install", "lettrine", "/chart", *values, *image, "--wait", "--timeout", "4m")
            stores.url = running.url
            stores.wait_until_playable()
        except (AssertionError, TimeoutError):
            print(running.describe())
            raise
        yield running
        if request.session.testsfailed:
            print(running.describe())


def urls_of(stores):
    """By address, since the cluster has no DNS."""

    def url(kind, service):
        (container,) = stores.containers(service)
        (network,) = container.attrs["NetworkSettings"]["Networks"].values()
        by_name = run_in(container, "cat", f"/secrets/{kind}-url")
        return by_name.replace(f"@{service.removesuffix('-2')}", f"@{network['IPAddress']}")

    return {
        "redisUrl": url("redis", "redis"),
        "busUrls": [url("bus", bus) for bus in stores.buses],
        "databaseUrl": url("database", "postgres"),
    }
