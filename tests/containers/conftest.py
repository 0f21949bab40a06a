import pytest

from tests.containers.stack import CLUSTER, Stack


@pytest.fixture(scope="module", params=[(), (CLUSTER,)], ids=["one-redis", "cluster"])
def stack(request):
    with Stack(*request.param, LETTRINE_METRICS_TOKEN="for-the-tests-only") as running:
        yield running
