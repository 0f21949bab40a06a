"""The cost of a turn with four gateways, beside its cost with one."""

from urllib.parse import urlsplit

from tests.bench.measure import medians, report
from tests.bench.release import RELEASE, released_server
from tests.bench.servers import run, warm_server
from tests.bench.turns import full_speed, report_cpu

GAMES = 400
ROUNDS = 3


def with_four(server):
    """A game's two players are never on the same gateway, which is the costlier case."""
    with server.temporary_replicas():
        ports = [server.port, *(urlsplit(server.add_gateway()).port for _ in range(3))]
        return run(full_speed(server, GAMES, ports))


def one_and_four(server):
    rounds = [(run(full_speed(server, GAMES)), with_four(server)) for _ in range(ROUNDS)]
    return [medians(each) for each in zip(*rounds, strict=True)]


def main():
    print(f"{GAMES} games at full speed, with clocks")
    with warm_server() as server:
        one, four = one_and_four(server)
    report_cpu("server CPU a turn, with one gateway", one)
    report_cpu("with four", four)
    report("ratio", four["cpu_ms_per_turn"] / one["cpu_ms_per_turn"], at_most=1.2)
    with released_server() as release:
        one, four = (cost["cpu_ms_per_turn"] for cost in one_and_four(release))
    report(f"with one at {RELEASE}", one, "ms")
    report("with four", four, "ms")
    report("ratio", four / one)
