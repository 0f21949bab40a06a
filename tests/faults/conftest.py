import pytest


def pytest_addoption(parser):
    parser.addoption("--seed", default="1", help="decides the faults, their victims and their lengths")
    parser.addoption(
        "--faults",
        type=int,
        default=200,
        help="how many on one Redis, beside 40 of the machine; the cluster gets a tenth",
    )
    parser.addoption("--turns", type=int, default=20_000, help="how many turns at least, on one Redis")


@pytest.fixture
def seed(request):
    return request.config.getoption("seed")
