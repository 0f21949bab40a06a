"""The tickets in Redis, and the lists that each change keeps in step with them."""

import secrets
from collections.abc import Iterable
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from lettrine.matchmaking.tickets import Ticket, Waiting
from lettrine.messages.queue import Pool, PoolSize
from lettrine.streams import keys
from lettrine.streams.client import Client, Script
from lettrine.streams.envelopes import encode

_CHANGE, _DUE, _NEAR = (
    Script((files(__package__) / f"{name}.lua").read_text()) for name in ("change", "due", "near")
)
_KEYS = (keys.TICKETS, keys.LADDER, keys.POOLS, keys.LOOKS, keys.EXPIRIES, keys.QUEUE_LATEST_TIME)
_decode = msgspec.json.Decoder(Ticket).decode

LAST_OPPONENT_SECONDS = 3 * 3600

Change = tuple[Ticket | None, Ticket | None]
"""One player's ticket as it was read, and what it becomes."""


class TicketStore:
    """With `replicated`, a change succeeds only once a replica has it too."""

    def __init__(self, client: Client, replicated: bool) -> None:
        self._client = client
        self._replicated = replicated

    async def read(self, *players: str) -> list[Ticket | None]:
        found = await self._client.call("HMGET", keys.TICKETS, *players)
        return [stored and _decode(stored) for stored in found]

    async def change(self, *changes: Change) -> bool:
        """Make all of the changes, or none if any ticket has moved on. Tell which."""
        arguments = [argument for old, new in changes for argument in _arguments(old, new)]
        return bool(await self._client.run(_CHANGE, _KEYS, *arguments, replicated=self._replicated))

    async def due(self, times: str, now: int, later: int, count: int) -> list[Ticket]:
        """Return tickets whose time in the sorted set `times` has come. It comes again at `later`."""
        return list(map(_decode, await self._client.run(_DUE, (keys.TICKETS, times), now, later, count)))

    async def near(self, pool: Pool, ratings: Iterable[int], reach: int) -> list[Waiting]:
        """Return the `reach` tickets above each rating, and those below."""
        places = {_sortable(rating) for rating in ratings}
        found = await self._client.run(_NEAR, (keys.TICKETS, keys.LADDER), encode(pool), reach, *places)
        return [ticket for ticket in map(_decode, found) if isinstance(ticket, Waiting)]

    async def pools(self, count: int) -> list[PoolSize]:
        found = await self._client.call("ZRANGE", keys.POOLS, 0, count - 1, "REV", "WITHSCORES")
        return [
            msgspec.convert(msgspec.json.decode(pool) | {"waiting": int(waiting)}, PoolSize)
            for pool, waiting in zip(found[::2], found[1::2], strict=True)
        ]

    async def last_opponent(self, player: str) -> str | None:
        opponent: bytes | None = await self._client.call("GET", keys.last_opponent(player))
        return opponent.decode() if opponent else None

    def note_opponents(self, one: str, other: str) -> None:
        for player, opponent in ((one, other), (other, one)):
            self._client.send("SET", keys.last_opponent(player), opponent, "EX", LAST_OPPONENT_SECONDS)


def _arguments(old: Ticket | None, new: Ticket | None) -> tuple[str | bytes | int, ...]:
    either = old or new
    if either is None:
        raise ValueError("a change needs a ticket")
    written = (
        (encode(replace(new, stamp=secrets.token_hex(8))), new.until, new.heard) if new else ("", "", "")
    )
    look = new.seeker.since if isinstance(new, Waiting) else ""
    return either.player, old.stamp if old else "", *written, look, _rung(old), _rung(new)


def _rung(ticket: Ticket | None) -> bytes:
    """Rungs sort by pool, then rating, then arrival."""
    if not isinstance(ticket, Waiting):
        return b""
    seeker = ticket.seeker
    return encode(ticket.pool) + f"\n{_sortable(seeker.rating)} {seeker.since}\n{seeker.player}".encode()


def _sortable(rating: int) -> str:
    return f"{min(max(rating, 0), 9999):04}"
