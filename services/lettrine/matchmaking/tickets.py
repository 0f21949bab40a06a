"""A player's one ticket, and the states that it goes through."""

from typing import Literal

from msgspec import Struct

from lettrine.matchmaking.policy import Seeker
from lettrine.messages.queue import Pool, Standing
from lettrine.streams import keys
from lettrine.streams.envelopes import REQUEST_LIFE_MS, encode

PRESENCE_MS = 45_000
"""A ticket lasts this long with no sign of its player."""
RENEWAL_MS = 5000
"""Polls renew a ticket no more often than this, since each renewal waits for the disk."""
CHANNEL_RENEWAL_MS = 15_000
"""An open channel renews a ticket this often."""

Stage = Literal["paired", "ordered", "open", "started"]
"""The game is ordered once either player polls or has a channel open, and is open once it can be joined."""


class Match(Struct, frozen=True, gc=False):
    """Both tickets hold the same."""

    game: str
    players: tuple[str, str]
    at: int
    stage: Stage = "paired"


class _Ticket(Struct, frozen=True, kw_only=True, tag_field="type", gc=False):
    player: str
    partition: int
    heard: int
    """When the player's last request to enter or leave arrived. An older one is a late repeat."""
    until: int
    """When the ticket's time is up, if nothing has changed it."""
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


class Place(Struct, frozen=True, gc=False):
    """The one partition in which a player can have a ticket. Of two places, the later has more `moves`."""

    moves: int
    partition: int


class Moved(_Ticket, frozen=True, tag="moved"):
    """It sends on whoever comes with an earlier place. It is `settled` once the player's place follows it."""

    to: Place
    settled: bool = False


Ticket = Waiting | Matched | Closed | Moved


def pool_partition(pool: Pool) -> int:
    return keys.partition_of(encode(pool).decode())


def waiting(pool: Pool, seeker: Seeker, heard: int, now: int) -> Waiting:
    return Waiting(
        pool,
        seeker,
        player=seeker.player,
        partition=pool_partition(pool),
        heard=heard,
        until=now + PRESENCE_MS,
    )


def closed(player: str, partition: int, heard: int, now: int) -> Closed:
    return Closed(player=player, partition=partition, heard=heard, until=now + 2 * REQUEST_LIFE_MS)


def moved(place: Place, new: Ticket, now: int) -> Moved:
    """Return what must stand in `place` before the player can have the `new` ticket somewhere else."""
    to, until = Place(place.moves + 1, new.partition), now + REQUEST_LIFE_MS
    return Moved(to, player=new.player, partition=place.partition, heard=new.heard, until=until)


def attention_at(ticket: Ticket) -> int:
    """A ticket that an open channel would renew or advance needs attention before its time is up."""
    match ticket:
        case Waiting():
            return ticket.until - PRESENCE_MS + CHANNEL_RENEWAL_MS
        case Matched(match=Match(stage="paired")):
            return ticket.until - PRESENCE_MS
        case _:
            return ticket.until


def standing_of(ticket: Ticket | None, now: int) -> Standing:
    match ticket:
        case Matched(match=Match(stage="open" | "started") as match):
            return Standing("matched", match.game, max(0, match.at - ticket.seeker.since), ticket.pool)
        case Waiting() | Matched():
            return Standing("waiting", None, max(0, now - ticket.seeker.since), ticket.pool)
        case _:
            return Standing("idle", None, 0, None)
