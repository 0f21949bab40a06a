"""Analyses of one position, in ever longer steps. They can be made again, so they are only cached."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.messages.analyses import PositionAnalysis, StartAnalysis
from lettrine.runtime.process import Process
from lettrine.streams import keys
from lettrine.workers.asked_position import choice_in, position_in
from lettrine.workers.engine_time import EngineTime
from lettrine.workers.jobs import JobFailed, Jobs
from lettrine.workers.pools import Pools
from lettrine.workers.progress import DONE_SECONDS, Progress
from lettrine.workers.thinking import ADVISE, AdviceWanted, Lexicon, Need

STEPS = (0, 0.25, 1, 2, 4)
"""In seconds. The last step is as long as was asked."""
AT_ONCE = 2
"""For each replica of the pool: first rankings, and as many longer steps, which those never wait behind."""
MAX_UNDER_WAY = 100
NEWEST_OF_A_PLAYER = 3
"""Only so many go further, so that one player cannot fill the queue."""
UNREAD_MS = 3000
FIRST_RANKING_SECONDS = 2
"""How long a request waits for it."""


def steps_left(analysis: PositionAnalysis, last: float) -> list[float]:
    steps = [*[step for step in STEPS if step < last], last]
    if analysis.advice is None:
        return steps
    return [] if analysis.advice.exact else [step for step in steps if step > analysis.seconds]


class Analyses:
    def __init__(self, process: Process, jobs: Jobs, pools: Pools) -> None:
        self._bus = process.bus
        self._jobs = jobs
        self._pools = pools
        self._time = EngineTime(process.bus, process.settings.rate_limits == "on")
        self._progress = Progress(process.bus.client, keys.analysis, PositionAnalysis, MAX_UNDER_WAY)
        self._first_rankings = pools.slots(ADVISE.pool, AT_ONCE)
        self._longer_steps = pools.slots(ADVISE.pool, AT_ONCE)
        self._under_way: list[StartAnalysis] = []

    async def start(self, request: StartAnalysis) -> PositionAnalysis:
        asked, lexicon = request.asked, Lexicon(request.lexicon.sha256, request.lexicon.language)
        position = position_in(asked, lexicon.language)
        wanted = AdviceWanted(lexicon, position, choice_in(position, asked.tried) if asked.tried else None)
        found = await self._progress.read(request.id)
        await self._note_read(request.id)
        if found is None or (found.status == "done" and steps_left(found, asked.seconds)):
            await self._time.check(request.player, request.address)
            found = replace(found, status="running") if found else PositionAnalysis(request.id, "running")
            ranked = asyncio.Event()
            work = partial(self._analyse, request, wanted, found, ranked)
            if await self._progress.begin(found, work, again=True) and found.advice is None:
                with suppress(TimeoutError):
                    await asyncio.wait_for(ranked.wait(), FIRST_RANKING_SECONDS)
                return await self.show(request.id)
        return found

    async def show(self, analysis: str) -> PositionAnalysis:
        if (found := await self._progress.read(analysis)) is None:
            raise Refused("not_found", "This analysis is no longer kept. Ask for it again.")
        if found.status == "running":
            await self._note_read(analysis)
        return found

    async def _analyse(
        self, request: StartAnalysis, wanted: AdviceWanted, analysis: PositionAnalysis, ranked: asyncio.Event
    ) -> None:
        self._under_way.append(request)
        try:
            await self._pools.warm(ADVISE.pool, Need(wanted.lexicon, ahead=True))
            while analysis.status == "running":
                analysis = await self._step(request, wanted, analysis)
                await self._progress.save(analysis)
                ranked.set()
        finally:
            self._under_way.remove(request)
            ranked.set()

    async def _step(
        self, request: StartAnalysis, wanted: AdviceWanted, analysis: PositionAnalysis
    ) -> PositionAnalysis:
        if not (steps := steps_left(analysis, request.asked.seconds)):
            return replace(analysis, status="done")
        async with (self._longer_steps if analysis.advice else self._first_rankings).taken():
            if analysis.advice and not await self._still_wanted(request):
                return replace(analysis, status="done")
            began = time.monotonic()
            try:
                advice = await self._jobs.run(ADVISE, replace(wanted, seconds=steps[0]))
            except JobFailed:
                return replace(analysis, status="failed")
        await self._time.spend(request.player, request.address, time.monotonic() - began)
        further = replace(analysis, seconds=steps[0], advice=advice)
        return further if steps_left(further, request.asked.seconds) else replace(further, status="done")

    async def _still_wanted(self, request: StartAnalysis) -> bool:
        newer = self._under_way[self._under_way.index(request) + 1 :]
        if sum(_payer(other) == _payer(request) for other in newer) >= NEWEST_OF_A_PLAYER:
            return False
        read_at = await self._bus.client.call("GET", keys.analysis_read(request.id))
        if self._bus.now() - int(read_at or 0) > UNREAD_MS:
            return False
        return not await self._time.spend(request.player, request.address, 0)

    async def _note_read(self, analysis: str) -> None:
        await self._bus.client.call("SET", keys.analysis_read(analysis), self._bus.now(), "EX", DONE_SECONDS)


def _payer(request: StartAnalysis) -> str:
    return request.player or request.address
