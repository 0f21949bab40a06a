"""A player's one ticket, and the states that it goes through."""

from typing import Literal

from msgspec import Struct

from lettrine.matchmaking.policy import Seeker
from lettrine.messages.queue import Pool, Standing
from lettrine.streams.envelopes import REQUEST_LIFE_MS

PRESENCE_MS = 45_000
"""A ticket lasts this long with no sign of its player."""
RENEWAL_MS = 5000
"""Polls renew a ticket no more often than this, since each renewal waits for the disk."""

Stage = Literal["paired", "ordered", "open", "started"]
"""The game is ordered at either player's first poll, and is open once it can be joined."""


class Match(Struct, frozen=True, gc=False):
    """Both tickets hold the same."""

    game: str
    players: tuple[str, str]
    at: int
    stage: Stage = "paired"


class _Ticket(Struct, frozen=True, kw_only=True, tag_field="type", gc=False):
    player: str
    heard: int
    """When the player's last request to enter or leave arrived. An older one is a late repeat."""
    until: int
    """When the ticket needs attention, if nothing has changed it."""
    stamp: str = ""
    """New at each write, which succeeds only over the stamp that its writer read."""


class Waiting(_Ticket, frozen=True, tag="waiting"):
    pool: Pool
    seeker: Seeker


class Matched(_Ticket, frozen=True, tag="matched"):
    """`leaving` is a player who cancelled too late, and will not go back to the queue."""

    pool: Pool
    seeker: Seeker
    match: Match
    leaving: bool = False

    @property
    def opponent(self) -> str:
        one, other = self.match.players
        return other if self.player == one else one


class Closed(_Ticket, frozen=True, tag="closed"):
    """It outlives the player's requests, so that a repeat cannot queue them again."""


Ticket = Waiting | Matched | Closed


def closed(player: str, heard: int, now: int) -> Closed:
    return Closed(player=player, heard=heard, until=now + 2 * REQUEST_LIFE_MS)


def standing_of(ticket: Ticket | None, now: int) -> Standing:
    match ticket:
        case Matched(match=Match(stage="open" | "started") as match):
            return Standing("matched", match.game, max(0, match.at - ticket.seeker.since), ticket.pool)
        case Waiting() | Matched():
            return Standing("waiting", None, max(0, now - ticket.seeker.since), ticket.pool)
        case _:
            return Standing("idle", None, 0, None)
