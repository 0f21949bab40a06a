"""Who is told that a game has finished, however it ended.

The fact is written to each subscriber's queue by the append that ends the game, so it cannot be lost,
and it stays there until that subscriber has dealt with it. To subscribe, add a line here, and call
`process.work_on` with the queue.
"""

from collections.abc import Callable

from msgspec import Struct

from lettrine.rules.events import Origin
from lettrine.streams.keys import Work


class GameFinished(Struct, frozen=True):
    """What a subscription can choose by. The subscriber is given the game's id."""

    origin: Origin
    aborted: bool


GAME_FINISHED: dict[Work, Callable[[GameFinished], bool]] = {
    # Records archives and rates every game, and then has it audited.
    "archive": lambda _finished: True,
    # Matchmaking puts back in the queue a player whose opponent never came.
    "match": lambda finished: finished.origin == "match" and finished.aborted,
    # Its tournament counts the result, or the forfeit.
    "tournament-result": lambda finished: finished.origin == "tournament",
}
