"""Values and premiums come with each question, since they are the game's own."""

from lettrine.messages.requests import Ping, ScoringRequest
from lettrine.rules.answers import from_values
from lettrine.runtime.process import Process


async def serve(process: Process) -> None:
    await process.respond(ScoringRequest, _answer)


async def _answer(request: ScoringRequest, _at: int) -> object:
    return None if isinstance(request, Ping) else from_values(request)
