"""Reviews and hints. A game's review is stored by the records service, and a file's is only cached."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Literal, TypeVar

from msgspec.structs import replace

from lettrine.engine.verdicts import Verdict
from lettrine.errors import Refused, Unavailable
from lettrine.formats.sheet import Sheet
from lettrine.messages.advice import Puzzle
from lettrine.messages.archive import FetchReview, SaveReview
from lettrine.messages.game import ShowSeat
from lettrine.messages.ids import is_id
from lettrine.messages.reviews import Hints, Review, StartReview, SuggestMoves
from lettrine.rules.board import PREMIUMS
from lettrine.rules.tiles import TILE_SETS
from lettrine.runtime.lexicon_cache import fetch_lexicon
from lettrine.runtime.process import Process
from lettrine.streams import keys
from lettrine.workers.engine_time import EngineTime
from lettrine.workers.findings import with_findings
from lettrine.workers.jobs import Job, JobFailed, Jobs
from lettrine.workers.played_turns import PlayedTurns, costliest, looked_ahead, played_turns
from lettrine.workers.pools import Pools, Slots
from lettrine.workers.progress import Progress
from lettrine.workers.puzzle_finding import PUZZLES_A_GAME, puzzle_positions
from lettrine.workers.seat import lexicon_of, position_of
from lettrine.workers.thinking import (
    ANALYSE,
    FIND_PUZZLES,
    JUDGE,
    Analysis,
    Lexicon,
    Need,
    PuzzlesWanted,
    TurnsToJudge,
)

AT_ONCE = 2
"""For each replica of a pool: reviews' longer searches, and as many hints. First results wait for neither."""
MAX_UNDER_WAY = 50
TURNS_A_JOB_BY_EQUITY = 40
TURNS_A_JOB = 3
MOVES_SHOWN = 5
FETCH_SECONDS = 2
"""Shorter than a gateway's own wait."""
SAVE_ATTEMPTS = 10
SAVE_PAUSE_SECONDS = 3

Queue = Literal["first", "longer", "hint"]
Question = TypeVar("Question", Analysis, TurnsToJudge, PuzzlesWanted)
R = TypeVar("R")


class Reviews:
    """Few of their jobs are out at once, so a worker always has threads left for bots and audits."""

    def __init__(self, process: Process, jobs: Jobs, pools: Pools) -> None:
        self._process = process
        self._jobs = jobs
        self._pools = pools
        self._slots: dict[Queue, Slots] = {
            # First results hold the GIL for most of their time, so a second would only slow the other jobs.
            "first": pools.slots(JUDGE.pool, 1),
            "longer": pools.slots(JUDGE.pool, AT_ONCE),
            "hint": pools.slots(ANALYSE.pool, AT_ONCE),
        }
        self._time = EngineTime(process.bus, process.settings.rate_limits == "on")
        self._progress = Progress(process.bus.client, keys.review, Review, MAX_UNDER_WAY)

    async def start(self, request: StartReview) -> Review:
        if (request.sheet.tiles, request.sheet.premiums) != (TILE_SETS[request.sheet.language], PREMIUMS):
            raise Refused("invalid_request", "A review needs the standard tiles and board.")
        # While the database is down, a game that is still in Redis is reviewed anew.
        with suppress(Refused, Unavailable):
            return await self.show(request.id)
        await self._time.check(request.player, request.address)
        sheet, name, sha256 = request.sheet, request.lexicon.name, request.lexicon.sha256
        if sheet.lexicon_sha256 and await self._is_kept(sheet.lexicon_sha256):
            name, sha256 = sheet.lexicon or name, sheet.lexicon_sha256
        review = Review(request.id, "running", name, 0, sheet.turns)
        work = partial(self._review, review, request, Lexicon(sha256, sheet.language))
        await self._progress.begin(review, work)
        return review

    async def show(self, review: str) -> Review:
        found = await self._progress.read(review)
        # A file's review has an id of another shape, and so never needs the database.
        if found is None and is_id(review):
            found = await self._process.bus.ask(FetchReview(review), FETCH_SECONDS)
        if found is None:
            raise Refused("not_found", "This review is no longer kept. Ask for it again.")
        return found

    async def hints(self, request: SuggestMoves) -> Hints:
        seat = await self._process.bus.ask(ShowSeat(request.game, request.player))
        view, position = seat.view, position_of(seat)
        if view.seat is None:
            raise Refused("not_a_player", "You have no seat in this game.")
        if view.rated or any(not p.bot and p.id != request.player for p in view.players):
            raise Refused("forbidden", "Hints are only for unrated games against bots.")
        if position is None:
            raise Refused("not_your_turn", "Hints are for your own turn.")
        (moves,) = await self._run(
            "hint", ANALYSE, Analysis(lexicon_of(seat), [position], MOVES_SHOWN, "equity")
        )
        return Hints(tuple(moves))

    async def _is_kept(self, sha256: str) -> bool:
        try:
            await fetch_lexicon(self._process.bus, self._process.settings.data_dir, sha256)
        except LookupError:
            return False
        return True

    async def _review(self, review: Review, request: StartReview, lexicon: Lexicon) -> None:
        try:
            review = await self._judge(review, request, lexicon)
        except JobFailed:
            await self._progress.save(replace(review, status="failed"))
            return
        await self._progress.save(review)
        self._process.bus.counters.count("reviews_made")
        if request.game:
            puzzles = await self._puzzles_in(request.sheet, lexicon) if request.public else []
            await self._store(SaveReview(request.game, review, puzzles))

    async def _judge(self, review: Review, request: StartReview, lexicon: Lexicon) -> Review:
        """Judge every turn by equity, then by looking ahead, and then the costliest again."""
        sheet = request.sheet
        turns, verdicts = played_turns(sheet), dict[int, Verdict]()

        async def judge(queue: Queue, asked: PlayedTurns, at_once: int, counted: bool = False) -> None:
            nonlocal review
            entries = list(asked)
            for first in range(0, len(entries), at_once):
                batch = entries[first : first + at_once]
                found = await self._run(
                    queue, JUDGE, TurnsToJudge(lexicon, [asked[e] for e in batch]), request
                )
                verdicts.update(zip(batch, found, strict=True))
                done = sheet.entries[batch[-1]].turn if counted else review.done
                review = replace(with_findings(review, sheet, verdicts), done=done)
                await self._progress.save(review)

        await judge("first", turns, TURNS_A_JOB_BY_EQUITY)
        await judge("longer", looked_ahead(turns), TURNS_A_JOB, counted=True)
        await judge("longer", costliest(turns, verdicts), 1)
        return replace(with_findings(review, sheet, verdicts), status="done", done=review.total)

    async def _puzzles_in(self, sheet: Sheet, lexicon: Lexicon) -> list[Puzzle]:
        """The review is stored even if these cannot be found."""
        if positions := puzzle_positions(sheet):
            with suppress(JobFailed, Unavailable):
                return (await self._run("first", FIND_PUZZLES, PuzzlesWanted(lexicon, positions)))[
                    :PUZZLES_A_GAME
                ]
        return []

    async def _store(self, saving: SaveReview) -> None:
        """Past a short outage of the database, the review is left to be made again when it is next wanted."""
        for _ in range(SAVE_ATTEMPTS):
            with suppress(Unavailable):
                await self._process.bus.ask(saving)
                return
            await asyncio.sleep(SAVE_PAUSE_SECONDS)

    async def _run(
        self, queue: Queue, job: Job[Question, R], question: Question, charged: StartReview | None = None
    ) -> R:
        await self._pools.warm(job.pool, Need(question.lexicon, ahead=queue != "hint"))
        async with self._slots[queue].taken():
            began = time.monotonic()
            found = await self._jobs.run(job, question)
        if charged:
            await self._time.spend(charged.player, charged.address, time.monotonic() - began)
        return found
