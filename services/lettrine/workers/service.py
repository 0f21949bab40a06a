"""One process holds the consumers of the work queues and a Celery worker with a pool of threads.

Threads share one copy of the move generator, which runs without the GIL.
"""

import asyncio
import os
import threading
from functools import lru_cache, partial

from celery import Celery

from lettrine.lexicons.store import LexiconStore
from lettrine.lexicons.wordlist import WordList
from lettrine.messages.analyses import ShowAnalysis, StartAnalysis
from lettrine.messages.notifications import ShowPublicKey, WatchDeadlines
from lettrine.messages.reviews import PrepareEngine, ShowReview, StartReview, SuggestMoves
from lettrine.rules.duplicate.questions import FindBestMoves
from lettrine.runtime.process import Process
from lettrine.workers import analyses, notifying, push_sending, reviews
from lettrine.workers.audits import AUDIT, AUDIT_ROOM, audit, audit_game, audit_room, audit_room_lines
from lettrine.workers.background import Background
from lettrine.workers.bots import play_for_bot
from lettrine.workers.celery_app import celery_app
from lettrine.workers.jobs import Jobs
from lettrine.workers.thinking import ADVISE, ANALYSE, FIND_PUZZLES, JUDGE, THINK, TOP, Lexicon, Thinker
from lettrine.workers.tops import find_best_moves
from lettrine.workers.warming import Warming

BOTS_AT_ONCE = 12
AUDITS_AT_ONCE = 4
ROOM_AUDITS_AT_ONCE = 2
BACKGROUND_JOBS = 2 * (reviews.AT_ONCE + analyses.AT_ONCE)
"""Reviews and analyses each have their first results apart from their longer searches."""
LOADED_LEXICONS = 8


async def serve(process: Process) -> None:
    bus, data_dir = process.bus, process.settings.data_dir
    app, thinker = celery_app(bus.client.url), Thinker(data_dir)
    jobs, warming = Jobs(app, bus), Warming(thinker, process.stopping)
    words_of = lru_cache(LOADED_LEXICONS)(LexiconStore(data_dir).words)

    def words_if_kept(sha256: str) -> WordList | None:
        try:
            return words_of(sha256)
        except LookupError:
            return None

    reviewer = reviews.Reviews(process, jobs, warming.warm, lambda sha256: words_if_kept(sha256) is not None)
    analyser = analyses.Analyses(process, jobs, warming.warm)

    jobs.define(AUDIT, partial(audit, words_if_kept))
    jobs.define(AUDIT_ROOM, partial(audit_room_lines, words_if_kept, thinker))
    jobs.define(TOP, thinker.best_duplicate_moves)
    jobs.define(THINK, thinker.think)
    jobs.define(ANALYSE, thinker.analyse)
    background = Background(BACKGROUND_JOBS)
    jobs.define(JUDGE, background.running(thinker.judge))
    jobs.define(ADVISE, background.running(thinker.advise))
    jobs.define(FIND_PUZZLES, background.running(thinker.find_puzzles))
    notifier = notifying.Notifier(process.store, bus, jobs)
    send = partial(push_sending.send, process.settings)
    jobs.define(push_sending.PUSH, Background(notifying.AT_ONCE).running(send))
    process.keep_running(notifier.run())
    process.keep_running(_work(app, bus.name, jobs.queues))
    process.keep_running(warming.prepare())
    process.work_on("audit", partial(audit_game, bus, jobs), at_once=AUDITS_AT_ONCE, retry_seconds=5)
    process.work_on(
        "room-audit", partial(audit_room, bus, jobs), at_once=ROOM_AUDITS_AT_ONCE, retry_seconds=10
    )
    process.work_on(
        "bot", partial(play_for_bot, bus, jobs, warming.warm), at_once=BOTS_AT_ONCE, retry_seconds=3
    )
    await process.respond(
        FindBestMoves.answered_by(partial(find_best_moves, jobs, warming.warm)),
        PrepareEngine.answered_by(
            lambda asked, _at: warming.warm(Lexicon(asked.lexicon_sha256, asked.language))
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


async def _work(app: Celery, name: str, queues: list[str]) -> None:
    """Run the Celery worker in a thread that dies with the process: its jobs can all be redone."""
    worker = app.WorkController(
        hostname=name,
        queues=queues,
        pool_cls="threads",
        # A thread for every job that this process can have out, and as many for tops and others' jobs.
        concurrency=2
        * (
            BOTS_AT_ONCE
            + AUDITS_AT_ONCE
            + ROOM_AUDITS_AT_ONCE
            + reviews.AT_ONCE
            + BACKGROUND_JOBS
            + notifying.AT_ONCE
        ),
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    thread = threading.Thread(target=worker.start, daemon=True)
    thread.start()
    while thread.is_alive():  # noqa: ASYNC110 (a thread's end cannot be awaited)
        await asyncio.sleep(1)
    raise RuntimeError("the Celery worker has stopped")
