import pytest

from tests.support.postgres import Postgres
from tests.support.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The server that most tests share, with rate limits off."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def start_server(tmp_path_factory):
    """Start servers for this test alone. Keywords are `LETTRINE_*` variables."""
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


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def records_server(request, tmp_path_factory):
    """A shared server on each database, with two replicas of records."""
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else ""
    with Server(tmp_path_factory.mktemp("server"), LETTRINE_DATABASE_URL=url) as running:
        running.add_replica("records")
        yield running
