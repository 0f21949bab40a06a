"""Finding the best moves of a room's round."""

from lettrine.errors import Unavailable
from lettrine.rules.duplicate.questions import FindBestMoves
from lettrine.rules.duplicate.tops import ScoredMove
from lettrine.workers.jobs import JobFailed, Jobs
from lettrine.workers.pools import Pools
from lettrine.workers.thinking import TOP, Lexicon, Need


async def find_best_moves(
    jobs: Jobs, pools: Pools, question: FindBestMoves, _at: int
) -> tuple[ScoredMove, ...]:
    """A failure is never taken for a rack with no move: the room waits, and asks again."""
    await pools.warm(TOP.pool, Need(Lexicon(question.lexicon_sha256, question.language)))
    try:
        return await jobs.run(TOP, question)
    except JobFailed:
        raise Unavailable("the room's top cannot be found") from None
