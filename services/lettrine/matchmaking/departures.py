"""What becomes of the ticket, offers and games of a player who is banned or deleted."""

import asyncio

from lettrine.matchmaking.matches import PATIENCE_SECONDS
from lettrine.matchmaking.ticket_commands import TicketCommands
from lettrine.messages.entrants import FetchEntrant
from lettrine.messages.game import WithdrawPlayer
from lettrine.messages.invitations import RemovePlayer
from lettrine.streams.bus import Bus
from lettrine.streams.envelopes import REQUEST_LIFE_MS
from lettrine.streams.work import WorkItem


class Departures:
    def __init__(self, bus: Bus, tickets: TicketCommands) -> None:
        self._bus = bus
        self._tickets = tickets

    async def remove(self, request: RemovePlayer, at: int) -> None:
        # The ticket goes first, or calling off a match could put its player back in the queue.
        await self._tickets.leave(request.player, at)
        await self._bus.ask(WithdrawPlayer(request.player), PATIENCE_SECONDS)

    async def remove_again(self, item: WorkItem) -> None:
        """Catch what the first removal missed: all, if it failed, and any request that was then under way."""
        await asyncio.sleep(REQUEST_LIFE_MS / 1000)
        if (await self._bus.ask(FetchEntrant(item.subject, ""), PATIENCE_SECONDS)).gone:
            await self.remove(RemovePlayer(item.subject), self._bus.now())
