import pytest

from tests.containers.stack import CLUSTER, Stack


@pytest.fixture(scope="module", params=[(), (CLUSTER,)], ids=["one-redis", "cluster"])
def stack(request):
    variables = {
        "LETTRINE_METRICS_TOKEN": "for-the-tests-only",
        "LETTRINE_PUSH_CONTACT": "mailto:operator@example.org",
        # Empty, as if it were not set.
        "LETTRINE_BACKUPS": "",
    }
    with Stack(*request.param, **variables) as running:
        yield running
