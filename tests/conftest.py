import gc
from contextlib import ExitStack, contextmanager

import pytest

from lettrine.streams import keys
from tests.support.postgres import Postgres
from tests.support.scheduling import GROUP_FIXTURES, ByGroupOrFile, arrange, group_of
from tests.support.server import Server


def pytest_configure():
    # At the default pace, a sixth of collecting the tests goes to looking for garbage that is not there.
    gc.set_threshold(50_000, 20, 20)


def pytest_collection_finish():
    gc.freeze()


# Before xdist reads the groups.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    arrange(items)


def pytest_xdist_make_scheduler(config, log):
    return ByGroupOrFile(config, log) if config.getoption("dist") == "loadgroup" else None


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The server that most tests share, with rate limits off. Pause its parts, but kill none."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(autouse=True)
def _replicas_end_with_their_test(request):
    """One that stayed on a shared server would burn CPU, and answer for a part that a later test pauses."""
    with ExitStack() as stack:
        for name in {"server", *GROUP_FIXTURES}.intersection(request.fixturenames):
            if isinstance(shared := request.getfixturevalue(name), Server):
                stack.enter_context(shared.temporary_replicas())
        yield


@pytest.fixture
def start_server(tmp_path_factory):
    """Start servers for this test alone. Keywords are `LETTRINE_*` variables.

    A start costs seconds of CPU, so take a shared server if one will do.
    """
    started = []

    def start(**variables):
        started.append(Server(tmp_path_factory.mktemp("server"), **variables).start())
        return started[-1]

    yield start
    for each in started:
        each.stop()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/records.sqlite"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def connection(database_url):
    """A transaction on a migrated database of each kind."""
    from lettrine.records.engine import engine_for, migrate, writing
    from lettrine.runtime.settings import Settings

    engine = engine_for(Settings(database_url=database_url))
    migrate(engine)
    with writing(engine).begin() as opened:
        yield opened
    engine.dispose()


@pytest.fixture(scope="session")
def group_server(request, tmp_path_factory):
    """Lend a group of tests its server, which stops after the last of them since it costs CPU even idle."""
    last = {group_of(item): item for item in request.session.items}
    running = {}

    @contextmanager
    def lend(borrower, group, replicas=(), variables=dict):
        if group in running and running[group].process.poll() is not None:
            # A test has failed between killing the server and starting it again.
            running.pop(group).stop()
        if group not in running:
            running[group] = Server(tmp_path_factory.mktemp("server"), **variables()).start()
            for service in replicas:
                running[group].add_replica(service)
        yield running[group]
        if borrower.node in last[group].listchain():
            running.pop(group).stop()

    yield lend
    for each in running.values():
        each.stop()


@pytest.fixture
def sacrificial_server(request, group_server):
    """A shared server for tests that kill a part of it, or kill it all and start it again."""
    with group_server(request, "sacrificial_server") as running:
        running.wait_until_healthy()
        yield running


@pytest.fixture
def limited_server(request, group_server):
    """A shared server with rate limits on and nothing counted yet, a token for metrics, and debug logs."""

    def variables():
        return {
            "LETTRINE_RATE_LIMITS": "on",
            "LETTRINE_METRICS_TOKEN": "sesame",
            "LETTRINE_LOG_LEVEL": "debug",
        }

    with group_server(request, "limited_server", variables=variables) as running:
        with running.redis("BUS") as bus:
            for counter in bus.keys(keys.rate("*", "*")):
                bus.delete(counter)
        yield running


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def records_server(request, group_server):
    """A shared server on each database, with two replicas of records."""

    def variables():
        url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else ""
        return {"LETTRINE_DATABASE_URL": url}

    with group_server(request, f"records_server-{request.param}", ["records"], variables) as running:
        yield running
