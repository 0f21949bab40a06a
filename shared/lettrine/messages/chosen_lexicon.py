"""Finding the lexicon that a request's body names."""

from lettrine.errors import Refused
from lettrine.lexicons.info import LexiconInfo
from lettrine.messages.dictionary import FindLexicon
from lettrine.streams.bus import Bus


async def chosen_lexicon(bus: Bus, name: str, seconds: float = 2) -> LexiconInfo:
    """An unknown name is a fault of the request, so it is refused as `invalid_request`, not `not_found`."""
    try:
        return await bus.ask(FindLexicon(name), seconds)
    except Refused as unknown:
        raise Refused("invalid_request", unknown.detail) from None
