"""The app of a Celery pool: `celery --app lettrine.workers.tasks worker --queues play`, or `analysis`."""

import gc
import logging
import os
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import redis
import structlog
from celery import Celery, signals

from lettrine.runtime.logs import configure_logs
from lettrine.runtime.settings import Settings, SettingsError
from lettrine.workers.added_lexicons import load_added_lexicons
from lettrine.workers.celery_app import broker_client, celery_app
from lettrine.workers.job_functions import define_tasks

log = structlog.get_logger(__name__)


def pool_app(settings: Settings) -> Celery:
    """Raise SettingsError if a pool could not work with `settings`."""
    if settings.redis_url is None:
        raise SettingsError("Set LETTRINE_REDIS_URL to the Redis that the services share.")
    try:
        app, broker = celery_app(settings.requests_url), broker_client(settings.requests_url)
    except (ValueError, TypeError) as error:
        raise SettingsError(f"LETTRINE_REDIS_URL or LETTRINE_BUS_URL is wrong: {error}") from None
    _check_writable("LETTRINE_DATA", settings.data_dir)
    if settings.alive_file:
        _check_writable("LETTRINE_ALIVE_FILE", Path(settings.alive_file).parent)
    # So that a misspelt queue stops the worker, which would otherwise wait on it for ever.
    app.conf.task_create_missing_queues = False
    warming = define_tasks(app, settings)

    @signals.celeryd_init.connect(weak=False)
    def log_as_services_do(instance: Any, options: dict[str, Any], **_: object) -> None:
        instance.quiet = True
        configure_logs("+".join(options.get("queues") or ["pools"]), settings.log_level)
        logging.captureWarnings(True)

    @signals.setup_logging.connect(weak=False)
    def keep_our_logs(**_: object) -> None:
        """Celery leaves logging alone if this signal has a receiver."""

    @signals.celeryd_after_setup.connect(weak=False)
    def load_engine_before_any_job(**_: object) -> None:
        warming.load_built_in(settings.prepared)
        gc.freeze()

    @signals.worker_ready.connect(weak=False)
    def say_ready(**_: object) -> None:
        log.info("the pool's worker is ready")
        threading.Thread(target=load_added_lexicons, args=(settings, warming), daemon=True).start()

    @signals.heartbeat_sent.connect(weak=False)
    def show_life(**_: object) -> None:
        """`celery inspect ping` works too, but starts Python for each probe."""
        with suppress(redis.RedisError):
            if settings.alive_file and broker.ping():
                Path(settings.alive_file).touch()

    return app


def _check_writable(variable: str, folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SettingsError(f"{variable} is wrong: {folder} cannot be written ({error.strerror}).") from None


# Celery's command line wants the app as it imports this module.
try:
    app = pool_app(Settings.from_environment(os.environ))
except SettingsError as refusal:
    print(f"lettrine: {refusal}", file=sys.stderr)
    sys.exit(2)
