"""The tickets in Redis, and the lists that each change keeps in step with them.

A ticket is in its pool's partition, so one script can match two of them. A player has only one, because
their place names the only partition that may hold it, and leaves that partition only once the ticket there
has become `Moved`.
"""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib.resources import files

import msgspec
from msgspec.structs import astuple, replace

from lettrine.matchmaking.tickets import Moved, Place, Ticket, Waiting, attention_at, closed, standing_of
from lettrine.messages.channel import QueueFrame
from lettrine.messages.queue import Pool, PoolSize
from lettrine.streams import keys
from lettrine.streams.client import Client, Script
from lettrine.streams.envelopes import encode

_CHANGE, _DUE, _LISTENING, _NEAR, _PLACE = (
    Script((files(__package__) / f"{name}.lua").read_text())
    for name in ("change", "due", "listening", "near", "place")
)
_decode = msgspec.json.Decoder(Ticket).decode

LAST_OPPONENT_SECONDS = 3 * 3600
PLACE_SECONDS = 30 * 24 * 3600
"""Every request for a ticket renews its place, which therefore outlives it by far."""

Change = tuple[Ticket | None, Ticket | None]
"""One player's ticket as it was read, and what it becomes."""


class TicketStore:
    """With `replicated`, a change succeeds only once a replica has it too."""

    def __init__(self, client: Client, now: Callable[[], int], replicated: bool) -> None:
        self._client = client
        self._now = now
        self._replicated = replicated

    async def find(self, player: str, first: int | None = None) -> tuple[Place | None, Ticket | None]:
        """Return a player's place and ticket. One who has no place is given the partition `first`, if any."""
        place = await self.place(player, None if first is None else Place(0, first))
        while place:
            (ticket,) = await self.read(place.partition, player)
            if not isinstance(ticket, Moved):
                return place, ticket
            if ticket.to.moves <= place.moves:
                # The player has come back since.
                return place, replace(closed(player, place.partition, ticket.heard, 0), stamp=ticket.stamp)
            place = await self.place(player, ticket.to)
        return None, None

    async def place(self, player: str, offered: Place | None) -> Place | None:
        """Return the player's place, which becomes the one `offered` if that is later."""
        offer = astuple(offered) if offered else ()
        stored = await self._client.run(
            _PLACE,
            [keys.ticket_place(player)],
            *(PLACE_SECONDS, *offer),
            replicated=self._replicated and bool(offer),
        )
        return Place(*map(int, stored.split())) if stored else None

    async def read(self, partition: int, *players: str) -> list[Ticket | None]:
        found = await self._client.call("HMGET", keys.tickets(partition), *players)
        return [stored and _decode(stored) for stored in found]

    async def change(self, *changes: Change) -> bool:
        """Make all of one partition's changes, or none if any ticket has moved on. Tell which.

        A player whose standing changes is told on their channel.
        """
        (partition,) = {ticket.partition for change in changes for ticket in change if ticket}
        arguments = [argument for old, new in changes for argument in _arguments(old, new, self._now())]
        return bool(
            await self._client.run(_CHANGE, _keys_of(partition), *arguments, replicated=self._replicated)
        )

    async def due(
        self, times: Callable[[int], str], partition: int, now: int, later: int, count: int
    ) -> list[Ticket]:
        """Return tickets whose time in the sorted set `times` has come. It comes again at `later`."""
        both = keys.tickets(partition), times(partition)
        return list(map(_decode, await self._client.run(_DUE, both, now, later, count)))

    async def listening(self, partition: int, players: Sequence[str]) -> set[str]:
        """Return those of `players` who have a channel open."""
        if not players:
            return set()
        feeds = [keys.player_feed(player, partition) for player in players]
        counts = await self._client.run(_LISTENING, [keys.tickets(partition)], *feeds)
        return {player for player, count in zip(players, counts, strict=True) if count}

    async def near(self, partition: int, pool: Pool, ratings: Iterable[int], reach: int) -> list[Waiting]:
        """Return the `reach` tickets above each rating, and those below."""
        both, rungs = (keys.tickets(partition), keys.ladder(partition)), set(map(_sortable, ratings))
        found = await self._client.run(_NEAR, both, encode(pool), reach, *rungs)
        return [ticket for ticket in map(_decode, found) if isinstance(ticket, Waiting)]

    async def pools(self, count: int) -> list[PoolSize]:
        parts = await asyncio.gather(
            *[
                self._client.call("ZRANGE", keys.pools(partition), 0, count - 1, "REV", "WITHSCORES")
                for partition in keys.PARTITIONS
            ]
        )
        sizes = [size for part in parts for size in zip(map(int, part[1::2]), part[::2], strict=True)]
        return [
            msgspec.convert(msgspec.json.decode(pool) | {"waiting": waiting}, PoolSize)
            for waiting, pool in sorted(sizes, reverse=True)[:count]
        ]

    async def last_opponent(self, player: str) -> str | None:
        opponent: bytes | None = await self._client.call("GET", keys.last_opponent(player))
        return opponent.decode() if opponent else None

    def note_opponents(self, one: str, other: str) -> None:
        for player, opponent in ((one, other), (other, one)):
            self._client.send("SET", keys.last_opponent(player), opponent, "EX", LAST_OPPONENT_SECONDS)


@cache
def _keys_of(partition: int) -> list[str]:
    named = (keys.tickets, keys.ladder, keys.pools, keys.looks, keys.ticket_upkeep, keys.latest_time)
    return [key(partition) for key in named]


def _arguments(old: Ticket | None, new: Ticket | None, now: int) -> tuple[str | bytes | int, ...]:
    either = old or new
    if either is None:
        raise ValueError("a change needs a ticket")
    stamped = new and replace(new, stamp=secrets.token_hex(8))
    written = (encode(stamped), attention_at(stamped), stamped.heard) if stamped else ("", "", "")
    look = new.seeker.since if isinstance(new, Waiting) else ""
    told = keys.player_feed(either.player, either.partition), _frame(old, new, now)
    return either.player, old.stamp if old else "", *written, look, _rung(old), _rung(new), *told


def _frame(old: Ticket | None, new: Ticket | None, now: int) -> bytes:
    """Entering the queue, or another of its pools, is told by the answer to the request alone."""
    before, after = standing_of(old, now), standing_of(new, now)
    is_entering = isinstance(new, Moved) or (isinstance(new, Waiting) and (not old or old.heard != new.heard))
    if is_entering or (before.status, before.game) == (after.status, after.game):
        return b""
    return encode(QueueFrame(*astuple(after)))


def _rung(ticket: Ticket | None) -> bytes:
    """Rungs sort by pool, then rating, then arrival."""
    if not isinstance(ticket, Waiting):
        return b""
    seeker = ticket.seeker
    return encode(ticket.pool) + f"\n{_sortable(seeker.rating)} {seeker.since}\n{seeker.player}".encode()


def _sortable(rating: int) -> str:
    return f"{min(max(rating, 0), 9999):04}"
