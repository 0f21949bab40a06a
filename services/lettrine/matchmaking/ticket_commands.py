"""What a player can do with their ticket. Each request may come twice, and late."""

import asyncio
from collections.abc import Callable

from msgspec.structs import replace

from lettrine.errors import Refused, Unavailable
from lettrine.matchmaking.matches import ATTEMPTS, PATIENCE_SECONDS, Matches
from lettrine.matchmaking.policy import Seeker
from lettrine.matchmaking.ticket_store import TicketStore
from lettrine.matchmaking.tickets import (
    PRESENCE_MS,
    RENEWAL_MS,
    Matched,
    Moved,
    Ticket,
    Waiting,
    closed,
    moved,
    standing_of,
    waiting,
)
from lettrine.messages.chosen_lexicon import chosen_lexicon
from lettrine.messages.entrants import FetchEntrant
from lettrine.messages.queue import EnterQueue, Pool, Standing
from lettrine.ratings.eligibility import obstacle_to_rating, rules_asked_for
from lettrine.streams import keys
from lettrine.streams.bus import Bus


class TicketCommands:
    def __init__(self, store: TicketStore, bus: Bus, matches: Matches) -> None:
        self._store = store
        self._bus = bus
        self._matches = matches

    async def enter(self, request: EnterQueue, at: int) -> Standing:
        new = await self._ticket_for(request, at)

        def entered(ticket: Ticket | None, _partition: int) -> Ticket | None:
            match ticket:
                case Waiting() if ticket.heard <= at and ticket.pool == new.pool:
                    return replace(new, seeker=replace(new.seeker, since=ticket.seeker.since))
                case Matched() if ticket.heard < at and ticket.match.stage != "started":
                    return replace(ticket, heard=at, leaving=False)
                case Matched() if ticket.heard == at:
                    return ticket
            return new if ticket is None or ticket.heard <= at else ticket

        return await self._update(request.player, entered, new.partition)

    async def poll(self, player: str, at: int) -> Standing:
        def renewed(ticket: Ticket | None, _partition: int) -> Ticket | None:
            if isinstance(ticket, Waiting) and ticket.until < at + PRESENCE_MS - RENEWAL_MS:
                return replace(ticket, until=at + PRESENCE_MS)
            return ticket

        return await self._update(player, renewed, None)

    async def leave(self, player: str, at: int) -> Standing:
        def left(ticket: Ticket | None, partition: int) -> Ticket | None:
            if ticket and ticket.heard > at:
                return ticket
            if isinstance(ticket, Matched) and ticket.match.stage != "started":
                return replace(ticket, heard=at, leaving=True)
            return closed(player, partition, at, at)

        return await self._update(player, left, keys.partition_of(player))

    async def _update(
        self, player: str, change: Callable[[Ticket | None, int], Ticket | None], first: int | None
    ) -> Standing:
        """`change` is given the ticket and its partition, which is `first` for a player who has no place."""
        for _ in range(ATTEMPTS):
            place, ticket = await self._store.find(player, first)
            if place is None:
                return standing_of(None, self._bus.now())
            if isinstance(ticket, Matched):
                await self._matches.bring_up_to_date(ticket)
                (ticket,) = await self._store.read(place.partition, player)
                is_unmade = isinstance(ticket, Matched) and ticket.match.stage in ("paired", "ordered")
                if is_unmade or isinstance(ticket, Moved):
                    continue
            changed = change(ticket, place.partition)
            if changed and changed.partition != place.partition:
                await self._store.change((ticket, moved(place, changed, self._bus.now())))
            elif changed == ticket or await self._store.change((ticket, changed)):
                return standing_of(changed, self._bus.now())
        raise Unavailable("the ticket keeps changing")

    async def _ticket_for(self, request: EnterQueue, at: int) -> Waiting:
        player, wish = request.player, request.wish
        lexicon = await chosen_lexicon(self._bus, wish.lexicon, player, PATIENCE_SECONDS)
        entrant, last = await asyncio.gather(
            self._bus.ask(FetchEntrant(player, lexicon.name), PATIENCE_SECONDS),
            self._store.last_opponent(player),
        )
        rules = rules_asked_for(wish.rules, wish.rated)
        obstacle = obstacle_to_rating(rules, 2, entrant.account) if wish.rated else None
        if obstacle == "guest":
            raise Refused("forbidden", "Rated games are for accounts. Sign up, or play unrated.")
        if obstacle:
            raise Refused("invalid_request", "Rated games are played under `club` rules.")
        seeker = Seeker(
            player,
            round(entrant.rating),
            at,
            entrant.bot,
            wish.bots,
            frozenset(entrant.avoided),
            last,
        )
        pool = Pool(lexicon.name, rules, wish.clock, wish.rated)
        return waiting(pool, seeker, at, at)
