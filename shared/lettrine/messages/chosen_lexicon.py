"""Finding the lexicon that a request's body names, and keeping a club's own to its members."""

from lettrine.errors import Refused
from lettrine.lexicons.club_lists import club_of
from lettrine.lexicons.info import LexiconInfo
from lettrine.messages.club_access import check_club_access
from lettrine.messages.dictionary import FindLexicon
from lettrine.streams.bus import Bus


async def chosen_lexicon(
    bus: Bus, name: str, player: str | None, seconds: float = 2, for_tournament: bool = False
) -> LexiconInfo:
    """An unknown name is a fault of the request, so it is refused as `invalid_request`, not `not_found`."""
    try:
        return await bus.ask(FindLexicon(name, player, for_tournament), seconds)
    except Refused as unknown:
        raise Refused("invalid_request", unknown.detail) from None


async def may_use_lexicon(bus: Bus, name: str, player: str | None) -> bool:
    """The name alone tells, so this holds for a list since removed, and costs nothing for the server's."""
    try:
        await check_club_access(bus, club_of(name), True, player)
    except Refused:
        return False
    return True


async def check_lexicon_access(bus: Bus, name: str, player: str | None) -> None:
    if not await may_use_lexicon(bus, name, player):
        raise Refused(
            "forbidden", "This uses a club's own word list, which is for its members. Sign in as one."
        )
