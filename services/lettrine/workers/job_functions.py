"""The Celery tasks: what a worker does for each job, in a pool or inside the workers service."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeVar

import msgspec
import redis
import structlog
from celery import Celery
from msgspec import Raw

from lettrine.errors import Unavailable
from lettrine.lexicons.store import LexiconStore
from lettrine.lexicons.wordlist import WordList
from lettrine.runtime.lexicon_cache import fetch_lexicon_blocking
from lettrine.runtime.settings import Settings
from lettrine.streams import keys
from lettrine.streams.envelopes import Reply, encode
from lettrine.streams.follow import RETENTION_SECONDS
from lettrine.streams.tracing import trace
from lettrine.workers.audits import AUDIT, AUDIT_ROOM, audit, audit_room_lines
from lettrine.workers.background import Background
from lettrine.workers.celery_app import THREADS, broker_client
from lettrine.workers.jobs import Job
from lettrine.workers.thinking import (
    ADVISE,
    ANALYSE,
    FIND_PUZZLES,
    JUDGE,
    THINK,
    TOP,
    WARM,
    Lexicon,
    Need,
    Thinker,
)
from lettrine.workers.warming import Warming

log = structlog.get_logger(__name__)

A = TypeVar("A")
R = TypeVar("R")

LOADED_LEXICONS = 8
WARM_WAIT_SECONDS = 1
PASS_ON_SECONDS = 0.1
"""A worker that is still not ready for a job puts it back in its queue, for one that is."""


def define_tasks(app: Celery, settings: Settings) -> Warming:
    """Return the tasks' engine, which the caller must have prepared."""
    # A worker's threads look their tasks up in the default app.
    app.set_default()
    thinker, fetch = Thinker(settings.data_dir), partial(fetch_lexicon_blocking, settings)
    warming, background = Warming(thinker, fetch), Background(THREADS)
    define = _Tasks(app, broker_client(settings.requests_url), warming).define

    @lru_cache(LOADED_LEXICONS)
    def words_of(sha256: str) -> WordList:
        fetch(sha256)
        return LexiconStore(settings.data_dir).words(sha256)

    def words_if_kept(sha256: str) -> WordList | None:
        try:
            return words_of(sha256)
        except LookupError:
            return None

    for job in WARM.values():
        define(job, lambda need: warming.is_ready(need, WARM_WAIT_SECONDS))
    define(AUDIT, partial(audit, words_if_kept))
    define(AUDIT_ROOM, partial(audit_room_lines, words_if_kept, thinker))
    define(TOP, thinker.best_duplicate_moves, lambda top: Need(Lexicon(top.lexicon_sha256, top.language)))
    define(THINK, thinker.think, lambda thought: Need(thought.lexicon, thought.looks_ahead))
    define(ANALYSE, thinker.analyse, lambda asked: Need(asked.lexicon))
    define(JUDGE, background.running(thinker.judge), lambda asked: Need(asked.lexicon, ahead=True))
    define(ADVISE, background.running(thinker.advise), lambda asked: Need(asked.lexicon, ahead=True))
    define(FIND_PUZZLES, background.running(thinker.find_puzzles), lambda asked: Need(asked.lexicon, True))
    return warming


class _Tasks:
    def __init__(self, app: Celery, bus: redis.Redis, warming: Warming) -> None:
        self._app = app
        self._bus = bus
        self._warming = warming

    def define(
        self, job: Job[A, R], function: Callable[[A], R], needs: Callable[[A], Need] | None = None
    ) -> None:
        def answer(number: int, text: str) -> Reply | None:
            """Return None if this worker is not ready for the job."""
            try:
                argument = msgspec.json.decode(text, type=job.argument)
                if needs and not self._warming.is_ready(needs(argument), PASS_ON_SECONDS):
                    return None
                results = [function(argument)]
            except Unavailable as error:
                return Reply(number, "unavailable", Raw(encode(str(error))))
            except Exception:
                log.exception("a job failed", job=job.name)
                results = []
            return Reply(number, "answer", Raw(encode(results)))

        def run(task: Any, sender: str, number: int, text: str, cause: str) -> None:
            trace.set(cause)
            if (reply := answer(number, text)) is None:
                raise task.retry(countdown=0, queue=job.pool, argsrepr="")
            self._reply(sender, reply)

        # A retry keeps the task's expiry, which ends the retries.
        self._app.task(name=job.name, bind=True, max_retries=None)(run)

    def _reply(self, sender: str, reply: Reply) -> None:
        try:
            with self._bus.pipeline(transaction=False) as pipeline:
                pipeline.xadd(keys.replies(sender), {"m": encode([reply])})
                pipeline.expire(keys.replies(sender), RETENTION_SECONDS)
                pipeline.execute()
        except redis.RedisError as error:
            log.warning("a job's result was lost, and will be asked for again", cause=str(error))
