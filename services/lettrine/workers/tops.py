"""Finding the best moves of a room's round."""

from collections.abc import Awaitable, Callable

from lettrine.errors import Unavailable
from lettrine.rules.duplicate.questions import FindBestMoves
from lettrine.rules.duplicate.tops import ScoredMove
from lettrine.workers.jobs import JobFailed, Jobs
from lettrine.workers.thinking import TOP, Lexicon


async def find_best_moves(
    jobs: Jobs, warm: Callable[[Lexicon], Awaitable[None]], question: FindBestMoves, _at: int
) -> tuple[ScoredMove, ...]:
    """A failure is never taken for a rack with no move: the room waits, and asks again."""
    await warm(Lexicon(question.lexicon_sha256, question.language))
    try:
        return await jobs.run(TOP, question)
    except JobFailed:
        raise Unavailable("the room's top cannot be found") from None
