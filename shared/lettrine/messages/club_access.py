"""Asking whether somebody from outside a club's event may see it or enter it."""

from lettrine.errors import Unavailable
from lettrine.messages.clubs import CheckMember
from lettrine.streams.bus import Bus

PATIENCE_SECONDS = 1.5


async def check_club_access(bus: Bus, club: str | None, members_only: bool, viewer: str | None) -> None:
    """An event that was made public stays so while the database is down."""
    try:
        if club is not None:
            await bus.ask(CheckMember(club, viewer, members_only), PATIENCE_SECONDS)
    except Unavailable:
        if members_only:
            raise
