"""Looking for opponents, a batch of tickets at a time.

Any replica can pair anybody. Each decides from what it read, and the store settles their races.
"""

import asyncio
from collections.abc import Callable, Sequence

from lettrine.matchmaking.policy import LOOK_MS, NEAREST, pair_up
from lettrine.matchmaking.ticket_store import TicketStore
from lettrine.matchmaking.tickets import PRESENCE_MS, Match, Matched, Waiting
from lettrine.messages.ids import new_id
from lettrine.messages.queue import Pool
from lettrine.streams import keys

BATCH = 64
REACHES = (NEAREST, 16 * NEAREST, 256 * NEAREST)
"""How far up and down the ladder to read, going further only for those who are still alone."""


async def pair_due(store: TicketStore, partition: int, now: int, on_match: Callable[[], object]) -> bool:
    """Pair what can be paired of the tickets that are due a look. Tell whether more may be due."""
    due = await store.due(keys.looks, partition, now, now + LOOK_MS, BATCH)
    pools: dict[Pool, list[Waiting]] = {}
    for ticket in due:
        if isinstance(ticket, Waiting) and ticket.until > now:
            pools.setdefault(ticket.pool, []).append(ticket)
    if pools:
        await asyncio.gather(*[_pair_in(store, tickets, now, on_match) for tickets in pools.values()])
    return len(due) == BATCH


async def _pair_in(
    store: TicketStore, due: Sequence[Waiting], now: int, on_match: Callable[[], object]
) -> None:
    pool, partition = due[0].pool, due[0].partition
    for reach in REACHES:
        near = await store.near(partition, pool, [ticket.seeker.rating for ticket in due], reach)
        present = {ticket.player: ticket for ticket in (*due, *near) if ticket.until > now}
        seekers = [present[ticket.player].seeker for ticket in due]
        pairs = pair_up(seekers, [ticket.seeker for ticket in present.values()], now)
        stored = await asyncio.gather(
            *[_store_match(store, present[one.player], present[other.player], now) for one, other in pairs]
        )
        paired = {each.player for pair, done in zip(pairs, stored, strict=True) if done for each in pair}
        if paired:
            on_match()
        alone = [ticket.player for ticket in due if ticket.player not in paired]
        if not alone or (all(stored) and len(near) < reach):
            return
        due = [
            ticket
            for ticket in await store.read(partition, *alone)
            if isinstance(ticket, Waiting) and ticket.pool == pool and ticket.until > now
        ]


async def _store_match(store: TicketStore, one: Waiting, other: Waiting, now: int) -> bool:
    match = Match(new_id(), (one.player, other.player), now)

    def matched(ticket: Waiting) -> Matched:
        return Matched(
            ticket.pool,
            ticket.seeker,
            match,
            player=ticket.player,
            partition=ticket.partition,
            heard=ticket.heard,
            until=now + PRESENCE_MS,
        )

    return await store.change((one, matched(one)), (other, matched(other)))
