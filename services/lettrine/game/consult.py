"""Putting the rules' questions to the dictionary, scoring and the bag."""

import asyncio
from collections.abc import Sequence

from lettrine.rules import questions as q
from lettrine.rules.bag import Dealt
from lettrine.rules.score import MoveScore
from lettrine.streams.bus import Bus

PATIENCE_SECONDS = 2.5
"""Long enough for a replica to take over a dead one's question; shorter than a gateway's own wait."""

_ROUTES: dict[type[q.Question], tuple[str, type[q.Answer]]] = {
    q.CheckWords: ("dictionary", q.InvalidWords),
    q.ScoreMove: ("scoring", MoveScore),
    q.ValueRacks: ("scoring", q.RackValues),
    q.Deal: ("bag", Dealt),
    q.Draw: ("bag", q.Drawn),
    q.Reveal: ("bag", q.Revealed),
}


async def consult(bus: Bus, questions: Sequence[q.Question]) -> list[q.Answer]:
    """Ask all of `questions` at once, and return the answers in their order."""
    asked: list[asyncio.Future[q.Answer]] = []
    for question in questions:
        service, answer = _ROUTES[type(question)]
        asked.append(bus.ask(service, question, answer, PATIENCE_SECONDS))
    return await asyncio.gather(*asked)
