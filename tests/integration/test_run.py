"""`lettrine run` and `lettrine serve`, as an operator meets them."""

import os
import signal
import socket
import stat
import subprocess
import sys
from pathlib import Path

import httpx
import psutil
import pytest

from lettrine.cli.run.redis_program import find_redis
from lettrine.cli.run.supervisor import LOOPING_DEATHS
from lettrine.request import Service
from tests.support.api import play, started
from tests.support.server import LETTRINE, environment, is_gone
from tests.support.waiting import wait_for

forked = pytest.mark.skipif(sys.platform != "linux", reason="only on Linux are the services forked")


def one_line_of(*arguments, **variables):
    done = subprocess.run(
        [LETTRINE, *map(str, arguments)],
        env=environment(**variables),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGINT, 0), (signal.SIGTERM, 0), (signal.SIGKILL, -9)]
)
def test_stopping_it_leaves_nothing_behind(start_server, number, status):
    server = start_server()
    children = [child.pid for child in psutil.Process(server.process.pid).children(recursive=True)]
    sockets = Path(server.settings["LETTRINE_REDIS_URL"].removeprefix("unix://")).parent
    assert set(server.pids.values()) <= set(children)
    game, (first, _) = started(server)

    with first.socket(game):
        server.process.send_signal(number)

        assert server.process.wait(30) == status
        wait_for(
            lambda: all(is_gone(pid) for pid in children) and not sockets.exists(), "every child to stop"
        )
    assert "Traceback" not in server.log.read_text()


@forked
@pytest.mark.parametrize("service", [each.value for each in Service])
def test_a_service_has_its_own_name_and_only_its_own_descriptors(server, service):
    process = psutil.Process(server.pid(service))
    wait_for(lambda: process.cmdline()[:3] == ["lettrine", "serve", service], "its name in ps")

    files = {Path(file.path).name for file in process.open_files()}
    listening = [each for each in process.net_connections("tcp") if each.status == psutil.CONN_LISTEN]
    assert files & {"children.lock", "run.lock", "redis.log"} == {"children.lock"}
    assert len(listening) == (service == "gateway")
    assert os.getpgid(process.pid) == os.getpgid(server.pid("redis")) != os.getpgid(server.process.pid)


@forked
def test_only_the_workers_load_numpy(server):
    play(*started(server), turns=2)

    for pid in {server.process.pid, *server.pids.values()} - {server.pid("workers")}:
        assert "numpy" not in Path(f"/proc/{pid}/maps").read_text()


def test_a_restarted_gateway_repeats_no_request_id(sacrificial_server):
    def prefix():
        answer = httpx.get(f"{sacrificial_server.url}/health", trust_env=False)
        return answer.headers["x-request-id"].partition("-")[0]

    before = prefix()
    sacrificial_server.kill("gateway")

    assert prefix() != before


def test_a_service_that_is_hung_up_on_ends_alone_and_is_restarted(sacrificial_server):
    server, before = sacrificial_server, sacrificial_server.pids
    if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        pytest.skip("under nohup, the services ignore it too")

    os.kill(before["bag"], signal.SIGHUP)

    wait_for(lambda: server.pid("bag") != before["bag"], "a new bag")
    server.wait_until_healthy()
    assert server.pids | {"bag": before["bag"]} == before


def test_its_redis_is_private_and_durable(server):
    store = server.redis()
    path = Path(store.config_get("unixsocket")["unixsocket"])

    assert store.config_get("port", "appendonly", "appendfsync", "maxmemory-policy") == {
        "port": "0",
        "appendonly": "yes",
        "appendfsync": "always",
        "maxmemory-policy": "noeviction",
    }
    assert stat.S_IMODE(path.parent.stat().st_mode) == stat.S_IMODE(server.data.stat().st_mode) == 0o700


def test_it_uses_the_operator_s_redis_and_warns_if_that_can_lose_games(start_server, tmp_path_factory):
    path = tmp_path_factory.mktemp("r") / "s"
    command = [find_redis(), "--port", "0", "--unixsocket", path, "--save", "", "--dir", path.parent]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as theirs:
        try:
            server = start_server(LETTRINE_REDIS_URL=f"unix://{path}")

            assert play(*started(server), turns=3)["turn"] == 3
            assert "redis" not in server.pids
            assert "appendonly" in server.log.read_text()
        finally:
            theirs.terminate()


def test_a_taken_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in one_line_of("run", "--port", port, "--data", tmp_path)
        variables = {"LETTRINE_PORT": str(port), "LETTRINE_REDIS_URL": f"unix://{tmp_path}/none"}
        assert f"Port {port} is already in use" in one_line_of("serve", "gateway", **variables)


def test_a_folder_in_use_gets_one_line(server):
    assert "is in use by another Lettrine" in one_line_of("run", "--port", 0, "--data", server.data)
    server.wait_until_healthy()


def test_a_folder_that_is_a_file_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "not a folder" in one_line_of("run", "--port", 0, "--data", tmp_path / "file")


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({}, "LETTRINE_REDIS_URL"),
        ({"LETTRINE_REDIS_URL": "localhost"}, "LETTRINE_REDIS_URL"),
        ({"LETTRINE_REDIS_URL": "redis://localhost:port"}, "LETTRINE_REDIS_URL"),
        ({"LETTRINE_PORT": "many"}, "LETTRINE_PORT"),
        ({"LETTRINE_RATE_LIMITS": "no"}, "LETTRINE_RATE_LIMITS"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(variables, named):
    assert named in one_line_of("serve", "game", **variables)


def test_a_redis_that_keeps_crashing_ends_the_run(tmp_path):
    crashing = tmp_path / "redis-server"
    crashing.write_text('#!/bin/sh\n[ "$1" = --version ] && echo v=7.0.0 || kill -SEGV $$\n')
    crashing.chmod(0o755)
    command = [LETTRINE, "run", "--port", "0", "--data", tmp_path / "data"]

    done = subprocess.run(command, env=environment(PATH=f"{tmp_path}:/bin"), capture_output=True, text=True)

    assert done.returncode == 2
    assert "redis cannot start" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("service", ["dictionary", "records"])
def test_a_service_names_a_data_folder_that_it_cannot_use(tmp_path, service):
    (tmp_path / "file").touch()
    variables = {"LETTRINE_DATA": str(tmp_path / "file"), "LETTRINE_REDIS_URL": f"unix://{tmp_path}/none"}
    assert "not a folder" in one_line_of("serve", service, **variables)


def test_a_service_that_keeps_dying_is_told_in_words_and_not_each_time(sacrificial_server):
    server, before = sacrificial_server, sacrificial_server.log.stat().st_size

    for _ in range(LOOPING_DEATHS + 2):
        server.kill("scoring", wait=False)

    said = server.log.read_bytes()[before:].decode()
    assert said.count("scoring keeps stopping as soon as it starts") == 1
    assert "signal 9" in said
