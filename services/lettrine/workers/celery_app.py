"""Celery, set up for jobs that can be run again.

Nothing here needs to be durable. A job's reason stays in a work queue until its result is stored,
so whatever a killed worker or a lost broker drops is queued again.
"""

import os
from typing import Any, get_args
from urllib.parse import quote

import redis
from celery import Celery
from kombu import Exchange, Queue
from redis.connection import parse_url

from lettrine.streams.keys import CELERY_PREFIX, Pool

BROKER_SECONDS = 3
THREADS = 32
"""More than cores: searches end by the clock, so they share the processor and a short job never queues."""


def celery_app(redis_url: str) -> Celery:
    """`redis_url` is read by redis-py, so that it means the same here as for the rest of the process."""
    # Celery puts these before its settings, and they may be meant for another program on the machine.
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]
    server: dict[str, Any] = parse_url(redis_url)  # type: ignore[no-untyped-call]
    app = Celery("lettrine", broker=_broker_url(server))
    app.conf.update(
        broker_use_ssl=_tls_options(server) if redis_url.startswith("rediss:") else False,
        task_ignore_result=True,
        task_publish_retry=False,
        task_queues=[Queue(pool, Exchange(pool), pool) for pool in get_args(Pool)],
        task_default_queue="play",
        # Threads share one copy of the move generator, which runs without the GIL.
        worker_pool="threads",
        worker_concurrency=THREADS,
        # With these two, a worker takes a job only when it has a thread for it.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_hijack_root_logger=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        # A bus that is full refuses commands, which would otherwise end the worker.
        broker_channel_error_retry=True,
        broker_transport_options={
            "socket_timeout": BROKER_SECONDS,
            "socket_connect_timeout": BROKER_SECONDS,
            "global_keyprefix": CELERY_PREFIX,
        },
    )
    return app


def broker_client(redis_url: str) -> redis.Redis:
    """Return a client for a worker's threads."""
    return redis.Redis.from_url(
        redis_url, protocol=2, socket_timeout=BROKER_SECONDS, socket_connect_timeout=BROKER_SECONDS
    )


def _broker_url(server: dict[str, Any]) -> str:
    """Spell the server's address, credentials and database as Celery does."""
    user, password = (quote(server.get(part, ""), safe="") for part in ("username", "password"))
    credentials, database = f"{user}:{password}@" if user or password else "", server.get("db", 0)
    if "path" in server:
        return f"redis+socket://{credentials}{quote(server['path'])}?virtual_host={database}"
    host = server.get("host", "localhost")
    return (
        f"redis://{credentials}{f'[{host}]' if ':' in host else host}:{server.get('port', 6379)}/{database}"
    )


def _tls_options(server: dict[str, Any]) -> dict[str, Any]:
    """Left to itself, Celery would check no certificate."""
    chosen = {name: value for name, value in server.items() if name.startswith("ssl_")}
    return {"ssl_cert_reqs": "required"} | chosen
