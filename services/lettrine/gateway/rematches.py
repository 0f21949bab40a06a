"""Finding a game's rematch. One that was called off leads to the next offer, so none needs storing."""

from lettrine.messages.ids import derived_id
from lettrine.messages.requests import ShowGame
from lettrine.messages.views import View
from lettrine.rules.refusal import Refused
from lettrine.streams.bus import Bus

MAX_OFFERS = 5
"""So that nobody is pestered."""


async def find_rematch(bus: Bus, game: str) -> tuple[View | None, str | None]:
    """Return the last offer, and the id that an offer made now has: None once all have been called off."""
    last = None
    for number in range(MAX_OFFERS):
        offer = derived_id("rematch", game, str(number))
        try:
            last = await bus.ask("game", ShowGame(offer, None), View)
        except Refused:
            return last, offer
        if last.status != "aborted":
            return last, offer
    return last, None
