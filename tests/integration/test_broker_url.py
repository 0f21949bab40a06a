"""One URL means the same to redis-py and to Celery."""

import subprocess
from contextlib import suppress

import pytest
import redis
from kombu.exceptions import OperationalError

from lettrine.cli.run.redis_program import find_redis
from lettrine.workers.celery_app import celery_app
from tests.support.server import free_port
from tests.support.waiting import wait_for

PASSWORD, QUOTED = "p@ss/w:rd", "p%40ss%2Fw%3Ard"


def answers(url):
    with suppress(redis.ConnectionError), redis.Redis.from_url(url) as client:
        return client.ping()


@pytest.fixture(scope="module")
def places(tmp_path_factory):
    """One Redis with a password: on a port, on a port with TLS, and on a socket."""
    folder, port, tls_port = tmp_path_factory.mktemp("r"), free_port(), free_port()
    key, certificate, socket = folder / "key.pem", folder / "cert.pem", folder / "a b"
    request = ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-subj", "/CN=localhost"]
    request += ["-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate]
    subprocess.run(request, check=True, capture_output=True)
    command = [
        find_redis(),
        "--bind",
        "127.0.0.1",
        "--port",
        str(port),
        "--unixsocket",
        socket,
        "--dir",
        folder,
    ]
    command += ["--tls-port", str(tls_port), "--tls-cert-file", certificate, "--tls-key-file", key]
    command += ["--tls-auth-clients", "no", "--requirepass", PASSWORD, "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: answers(f"redis://:{QUOTED}@127.0.0.1:{port}"), "Redis")
            yield {
                "port": port,
                "tls": tls_port,
                "socket": f"{folder}/a%20b",
                "ca": certificate,
                "password": QUOTED,
            }
        finally:
            server.kill()


def send_job(url, queue):
    app = celery_app(url)
    with app.connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)
        app.send_task("job", queue=queue, connection=connection)


@pytest.mark.parametrize(
    "url",
    [
        "redis://:{password}@127.0.0.1:{port}/3",
        "redis://default:{password}@127.0.0.1:{port}?db=2&health_check_interval=5",
        "redis://127.0.0.1:{port}?password={password}",
        "unix://{socket}?password={password}&db=4",
        "unix://:{password}@{socket}",
        "rediss://:{password}@localhost:{tls}/1?ssl_ca_certs={ca}",
        "rediss://:{password}@localhost:{tls}?ssl_cert_reqs=none",
    ],
)
def test_a_job_goes_to_the_database_that_redis_py_would_use_whatever_the_environment(
    places, url, monkeypatch, tmp_path
):
    url, queue = url.format(**places), tmp_path.name
    for name in ("CELERY_BROKER_URL", "CELERY_BROKER_WRITE_URL"):
        monkeypatch.setenv(name, f"redis+socket://{tmp_path}/none")

    send_job(url, queue)

    with redis.Redis.from_url(url) as client:
        assert client.llen(f"celery:{queue}") == 1


@pytest.mark.parametrize(
    "url", ["rediss://:{password}@localhost:{tls}", "rediss://:{password}@127.0.0.1:{tls}?ssl_ca_certs={ca}"]
)
def test_a_certificate_that_is_untrusted_or_for_another_name_is_refused_by_both(places, url):
    assert not answers(url.format(**places))
    with pytest.raises(OperationalError, match="certificate"):
        send_job(url.format(**places), "never")
