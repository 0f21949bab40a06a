"""Celery, set up for jobs that are pure functions.

Nothing here needs to be durable. A job's reason stays in a work queue until its result is stored,
so whatever a killed worker or a lost broker drops is queued again.
"""

from urllib.parse import parse_qs, unquote, urlsplit

from celery import Celery

BROKER_SECONDS = 3


def celery_app(redis_url: str) -> Celery:
    app = Celery("lettrine", broker=_broker_url(redis_url))
    app.conf.update(
        task_ignore_result=True,
        task_publish_retry=False,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={
            "socket_timeout": BROKER_SECONDS,
            "socket_connect_timeout": BROKER_SECONDS,
            "global_keyprefix": "celery:",
        },
    )
    return app


def _broker_url(redis_url: str) -> str:
    """Celery spells a socket's URL its own way."""
    url = urlsplit(redis_url)
    if url.scheme != "unix":
        return redis_url
    credentials = url.netloc if "@" in url.netloc else ""
    database = parse_qs(url.query).get("db", ["0"])[0]
    return f"redis+socket://{credentials}{unquote(url.path)}?virtual_host={database}"
