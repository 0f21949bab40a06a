"""Each player's games that are not over. The lists are written by the appends themselves."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from lettrine.errors import Refused, Unavailable
from lettrine.game.commands import Commands, GameStore
from lettrine.game.queries import Queries
from lettrine.game_model.player_lists import Role, by_urgency
from lettrine.messages.game import CheckGameLimit, ListInvitations, ListOpenGames, WithdrawPlayer
from lettrine.messages.views import View
from lettrine.rules.commands import Abort, Resign
from lettrine.streams import keys
from lettrine.streams.bus import PATIENCE_SECONDS, Bus
from lettrine.streams.reservations import reserved

WITHDRAWAL_ID = "#withdrawn"
"""The id of the resignation of a player who is withdrawn. No player can send this one."""


class OpenGames:
    """`complete` is set once the lists also have the games of a release that kept none."""

    def __init__(self, store: GameStore, bus: Bus, commands: Commands, queries: Queries) -> None:
        self._store = store
        self._bus = bus
        self._commands = commands
        self._queries = queries
        self.complete = asyncio.Event()

    async def list_all(self, request: ListOpenGames, at: int) -> list[View]:
        views = await self._queries.open_views(await self._roles(request.player), request.player, at)
        return by_urgency(views, request.player)

    async def list_invitations(self, request: ListInvitations, at: int) -> list[View]:
        invited = [game for game, role in (await self._roles(request.player)).items() if role == Role.INVITED]
        return await self._queries.open_views(invited, request.player, at)

    async def check_game_limit(self, request: CheckGameLimit, _at: int) -> None:
        await self._check_game_limit(request.player, "", set(), request.most_open)

    @asynccontextmanager
    async def opening(self, player: str, game: str, most_open: int | None) -> AsyncIterator[None]:
        """Refuse a player who may not have `game` under way as well. Invitations do not count."""
        if most_open is None:
            yield
            return
        async with reserved(self._bus, keys.reservations("games", player), game) as being_opened:
            await self._check_game_limit(player, game, being_opened, most_open)
            yield

    async def withdraw(self, request: WithdrawPlayer, at: int) -> None:
        async def leave(game: str) -> None:
            # A game that starts meanwhile refuses the first, so it gets the second.
            for command in (Abort(request.player, "cancelled"), Resign(request.player, WITHDRAWAL_ID)):
                with suppress(Refused):
                    await self._commands.carry_out(game, command, at)
                    return

        await asyncio.gather(*map(leave, await self._roles(request.player)))

    async def _check_game_limit(self, player: str, game: str, being_opened: set[str], most_open: int) -> None:
        try:
            roles = await self._store.redis.listed(partial(keys.games_of, player))
        except Unavailable:
            # On a cluster, one node that is away must not stop the games of the others.
            return
        own = {each for each, role in roles.items() if role == Role.OWN}
        if game not in own and len(own | being_opened) >= most_open:
            detail = f"You have {most_open} games under way. Finish or cancel one first."
            raise Refused("rate_limited", detail, retry_after=60)

    async def _roles(self, player: str) -> dict[str, int]:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self.complete.wait()
        except TimeoutError:
            raise Unavailable("the lists of games are still being made") from None
        return await self._store.redis.listed(partial(keys.games_of, player))
