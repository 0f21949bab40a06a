"""One process holds the consumer of the work queues and a Celery worker with a pool of threads."""

import asyncio
import threading
from functools import lru_cache, partial

from celery import Celery

from lettrine.lexicons.store import LexiconStore
from lettrine.lexicons.wordlist import WordList
from lettrine.runtime.process import Process
from lettrine.workers.audits import AUDIT, audit, audit_game
from lettrine.workers.celery_app import celery_app
from lettrine.workers.jobs import Jobs

THREADS = 8
LOADED_LEXICONS = 8


async def serve(process: Process) -> None:
    bus_url = process.settings.bus_url or process.settings.redis_url or ""
    app = celery_app(bus_url)
    jobs = Jobs(app, process.bus, bus_url)
    words_of = lru_cache(LOADED_LEXICONS)(LexiconStore(process.settings.data_dir).words)

    def words_if_kept(sha256: str) -> WordList | None:
        try:
            return words_of(sha256)
        except LookupError:
            return None

    jobs.define(AUDIT, partial(audit, words_if_kept))
    process.keep_running(_work(app, process.bus.name, [AUDIT.name]))
    process.work_on("audit", partial(audit_game, process.bus, jobs), at_once=2, retry_seconds=5)
    await process.stopping.wait()


async def _work(app: Celery, name: str, queues: list[str]) -> None:
    """Run the Celery worker in a thread that dies with the process: its jobs can all be redone."""
    worker = app.WorkController(
        hostname=name,
        queues=queues,
        pool_cls="threads",
        concurrency=THREADS,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    thread = threading.Thread(target=worker.start, daemon=True)
    thread.start()
    while thread.is_alive():  # noqa: ASYNC110 (a thread's end cannot be awaited)
        await asyncio.sleep(1)
    raise RuntimeError("the Celery worker has stopped")
