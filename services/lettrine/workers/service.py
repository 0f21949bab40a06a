"""The workers service takes the work queues and requests, and hands their jobs to the Celery pools.

Unless the pools are external, it is also the one worker of both.
"""

import asyncio
import os
import threading
from functools import partial

from celery import Celery

from lettrine.messages.analyses import ShowAnalysis, StartAnalysis
from lettrine.messages.notifications import ShowPublicKey, WatchDeadlines
from lettrine.messages.reviews import PrepareEngine, ShowReview, StartReview, SuggestMoves
from lettrine.rules.duplicate.questions import FindBestMoves
from lettrine.runtime.process import Process
from lettrine.workers.analyses import Analyses
from lettrine.workers.audits import AUDIT_ROOM, GAMES_AT_ONCE, TASKS_AT_ONCE, GameAuditor, audit_room
from lettrine.workers.bots import play_for_bot
from lettrine.workers.celery_app import THREADS, celery_app
from lettrine.workers.job_functions import define_tasks
from lettrine.workers.jobs import Jobs
from lettrine.workers.notifying import Notifier
from lettrine.workers.pools import Pools
from lettrine.workers.reviews import Reviews
from lettrine.workers.thinking import TOP, Lexicon, Need
from lettrine.workers.tops import find_best_moves

BOTS_AT_ONCE = 12
"""For each replica of the pool."""
MOST_REPLICAS = 16
"""One replica of this service takes enough from the work queues for so many of an external pool."""


async def serve(process: Process) -> None:
    bus, settings = process.bus, process.settings
    app = celery_app(settings.requests_url)
    jobs = Jobs(app, bus)
    pools = Pools(app, jobs, process.stopping)
    reviewer, analyser = Reviews(process, jobs, pools), Analyses(process, jobs, pools)
    notifier = Notifier(process.store, bus, settings)
    if settings.celery_pools == "external":
        replicas = MOST_REPLICAS
        process.keep_running(pools.keep_counting())
    else:
        replicas = 1
        process.keep_running(define_tasks(app, settings).prepare(settings.prepared))
        process.keep_running(_work(app, bus.name))

    process.keep_running(notifier.run())
    games = GameAuditor(bus, jobs, pools, replicas).audit
    rooms = partial(audit_room, bus, jobs, pools.slots(AUDIT_ROOM.pool, TASKS_AT_ONCE))
    process.work_on("audit", games, at_once=replicas * GAMES_AT_ONCE, retry_seconds=5)
    process.work_on("room-audit", rooms, at_once=replicas * TASKS_AT_ONCE, retry_seconds=10)
    process.work_on(
        "bot", partial(play_for_bot, bus, jobs, pools), at_once=replicas * BOTS_AT_ONCE, retry_seconds=3
    )
    await process.respond(
        FindBestMoves.answered_by(partial(find_best_moves, jobs, pools)),
        PrepareEngine.answered_by(
            lambda asked, _at: pools.warm(TOP.pool, Need(Lexicon(asked.lexicon_sha256, asked.language)))
        ),
        StartReview.answered_by(lambda request, _at: reviewer.start(request)),
        ShowReview.answered_by(lambda request, _at: reviewer.show(request.id)),
        StartAnalysis.answered_by(lambda request, _at: analyser.start(request)),
        ShowAnalysis.answered_by(lambda request, _at: analyser.show(request.id)),
        SuggestMoves.answered_by(lambda request, _at: reviewer.hints(request)),
        ShowPublicKey.answered_by(lambda _request, _at: notifier.public_key()),
        WatchDeadlines.answered_by(lambda request, _at: notifier.watch_deadlines(request.player)),
    )
    await process.finish()
    # Python would wait for the threads that compile or search, though all their work can be redone.
    os._exit(0)


async def _work(app: Celery, name: str) -> None:
    """Run the Celery worker in a thread that dies with the process: its jobs can all be redone."""
    app.conf.worker_enable_remote_control = False
    worker = app.WorkController(
        hostname=name,
        concurrency=2 * THREADS,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    thread = threading.Thread(target=worker.start, daemon=True)
    thread.start()
    while thread.is_alive():  # noqa: ASYNC110 (a thread's end cannot be awaited)
        await asyncio.sleep(1)
    raise RuntimeError("the Celery worker has stopped")
