"""Reviews and hints. A review can always be made again, so it is only cached, on the bus."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal, TypeVar

import msgspec
from msgspec.structs import replace

from lettrine.engine.verdicts import Verdict
from lettrine.errors import Refused, Unavailable
from lettrine.formats.sheet import Sheet
from lettrine.messages.game import ShowSeat
from lettrine.messages.reviews import Hints, Review, StartReview, SuggestMoves
from lettrine.rules.board import PREMIUMS
from lettrine.rules.tiles import TILE_SETS
from lettrine.runtime.process import Process
from lettrine.streams import keys
from lettrine.streams.envelopes import encode
from lettrine.workers.findings import with_findings
from lettrine.workers.jobs import Job, JobFailed, Jobs
from lettrine.workers.played_turns import PlayedTurns, costliest, looked_ahead, played_turns
from lettrine.workers.seat import lexicon_of, position_of
from lettrine.workers.thinking import ANALYSE, JUDGE, Analysis, Lexicon, TurnsToJudge

AT_ONCE = 2
"""Of reviews' jobs, and as many again of hints'."""
MAX_UNDER_WAY = 50
TURNS_A_JOB_BY_EQUITY = 40
TURNS_A_JOB = 3
MOVES_SHOWN = 5
RUNNING_SECONDS = 15
"""A review that is not heard of for this long has lost its worker, and can be started again."""
DONE_SECONDS = 900

Question = TypeVar("Question", Analysis, TurnsToJudge)
R = TypeVar("R")


class Reviews:
    """Few of their jobs are out at once, so the pool always has threads left for bots."""

    def __init__(
        self,
        process: Process,
        jobs: Jobs,
        warm: Callable[[Lexicon, bool], Awaitable[None]],
        kept: Callable[[str], bool],
    ) -> None:
        self._process = process
        self._jobs = jobs
        self._warm = warm
        self._kept = kept
        self._room = {kind: asyncio.Semaphore(AT_ONCE) for kind in ("review", "hint")}
        self._under_way: dict[str, asyncio.Task[None]] = {}

    async def start(self, request: StartReview) -> Review:
        if (request.sheet.tiles, request.sheet.premiums) != (TILE_SETS[request.sheet.language], PREMIUMS):
            raise Refused("invalid_request", "A review needs the standard tiles and board.")
        with suppress(Refused):
            return await self.show(request.id)
        if len(self._under_way) >= MAX_UNDER_WAY:
            raise Unavailable("too many reviews are under way")
        sheet, name, sha256 = request.sheet, request.lexicon.name, request.lexicon.sha256
        if sheet.lexicon_sha256 and self._kept(sheet.lexicon_sha256):
            name, sha256 = sheet.lexicon or name, sheet.lexicon_sha256
        review = Review(request.id, "running", name, 0, sheet.turns)
        await self._save(review)
        if review.id not in self._under_way:
            task = asyncio.create_task(self._review(review, sheet, Lexicon(sha256, sheet.language)))
            self._under_way[review.id] = task
            task.add_done_callback(lambda _: self._under_way.pop(review.id))
        return review

    async def show(self, review: str) -> Review:
        found = await self._process.bus.client.call("GET", keys.review(review))
        if found is None:
            raise Refused("not_found", "This review is no longer kept. Ask for it again.")
        return msgspec.json.decode(found, type=Review)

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

    async def _review(self, review: Review, sheet: Sheet, lexicon: Lexicon) -> None:
        """Judge every turn by equity, then by looking ahead, and then the costliest again."""
        turns, verdicts = played_turns(sheet), dict[int, Verdict]()

        async def judge(asked: PlayedTurns, at_once: int, counted: bool = False) -> None:
            nonlocal review
            entries = list(asked)
            for first in range(0, len(entries), at_once):
                batch = entries[first : first + at_once]
                found = await self._run("review", JUDGE, TurnsToJudge(lexicon, [asked[e] for e in batch]))
                verdicts.update(zip(batch, found, strict=True))
                done = sheet.entries[batch[-1]].turn if counted else review.done
                review = replace(with_findings(review, sheet, verdicts), done=done)
                await self._save(review)

        with suppress(Unavailable):
            try:
                await judge(turns, TURNS_A_JOB_BY_EQUITY)
                await judge(looked_ahead(turns), TURNS_A_JOB, counted=True)
                await judge(costliest(turns, verdicts), 1)
            except JobFailed:
                await self._save(replace(review, status="failed"))
                return
            await self._save(
                replace(with_findings(review, sheet, verdicts), status="done", done=review.total)
            )

    async def _run(self, kind: Literal["review", "hint"], job: Job[Question, R], question: Question) -> R:
        await self._warm(question.lexicon, kind == "review")
        async with self._room[kind]:
            return await self._jobs.run(job, question)

    async def _save(self, review: Review) -> None:
        seconds = DONE_SECONDS if review.status == "done" else RUNNING_SECONDS
        await self._process.bus.client.call("SET", keys.review(review.id), encode(review), "EX", seconds)
