import pytest

from tests.containers.stack import BUSES, CLUSTER, UNSHARED, Stack


@pytest.fixture(scope="module", params=[(BUSES, UNSHARED), (CLUSTER,)], ids=["two-buses", "cluster"])
def stack(request):
    variables = {
        "LETTRINE_METRICS_TOKEN": "for-the-tests-only",
        "LETTRINE_PUSH_CONTACT": "mailto:operator@example.org",
        # Empty, as if it were not set.
        "LETTRINE_BACKUPS": "",
    }
    with Stack(*request.param, **variables) as running:
        yield running
