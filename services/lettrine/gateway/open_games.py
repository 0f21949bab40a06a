"""The games that each player has under way, which are limited in number."""

import hashlib

from lettrine.gateway.limits import RateLimited
from lettrine.messages.ids import new_id
from lettrine.messages.requests import ListOpen
from lettrine.messages.views import View
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client

MAX_OPEN_GAMES = 200
MAX_INVITATIONS = 20
MAX_INVITATIONS_BY_SENDER = 3
REPEAT_SECONDS = 600
LIST_SECONDS = 90 * 24 * 3600


class OpenGames:
    """Games are struck off lazily. Invitations are listed apart, so they never use up a player's room."""

    def __init__(self, store: Client, bus: Bus, enforced: bool) -> None:
        self._store = store
        self._bus = bus
        self._enforced = enforced

    def add(self, player: str, game: str) -> None:
        self._list(keys.open_games(player), game, MAX_OPEN_GAMES)
        self._store.send("ZREM", keys.invitations(player), game)

    def invite(self, player: str, game: str) -> None:
        self._list(keys.invitations(player), game, MAX_INVITATIONS)

    def forget(self, player: str, game: str) -> None:
        self._store.send("ZREM", keys.open_games(player), game)
        self._store.send("ZREM", keys.invitations(player), game)

    async def id_for(self, player: str, request: bytes) -> tuple[str, bool]:
        """Return the id of the game that `request` creates, and whether it has been sent before."""
        key, new = keys.creation(player, hashlib.sha256(request).hexdigest()[:32]), new_id()
        earlier = await self._store.call("SET", key, new, "NX", "GET", "EX", REPEAT_SECONDS)
        return (earlier.decode(), True) if earlier else (new, False)

    async def check_invitation(self, sender: str, player: str) -> None:
        """Refuse a challenge that would push out the player's others."""
        waiting = await self._not_over(player, await self._read(keys.invitations(player)))
        senders = [view.creator for view in waiting if view.status == "waiting"]
        if len(senders) >= MAX_INVITATIONS or senders.count(sender) >= MAX_INVITATIONS_BY_SENDER:
            raise RateLimited("This player has invitations to answer first.", 60)

    async def views(self, player: str) -> list[View]:
        """Return the player's games that are not over, invitations included."""
        return await self._not_over(
            player, {*await self._read(keys.open_games(player)), *await self._read(keys.invitations(player))}
        )

    async def check_room(self, player: str, game: str) -> None:
        """Refuse a player who may not have `game` open as well."""
        if not self._enforced:
            return
        games = await self._read(keys.open_games(player))
        if (
            len(games) >= MAX_OPEN_GAMES
            and game not in games
            and len(await self._not_over(player, games)) == len(games)
        ):
            raise RateLimited(f"You have {MAX_OPEN_GAMES} games under way. Finish or cancel one first.", 60)

    def _list(self, key: str, game: str, most: int) -> None:
        self._store.send("ZADD", key, "NX", self._bus.now(), game)
        self._store.send("ZREMRANGEBYRANK", key, 0, -most - 1)
        self._store.send("EXPIRE", key, LIST_SECONDS)

    async def _read(self, key: str) -> set[str]:
        return {game.decode() for game in await self._store.call("ZRANGE", key, 0, -1)}

    async def _not_over(self, player: str, games: set[str]) -> list[View]:
        views = await self._bus.ask("game", ListOpen(list(games), player), list[View])
        for game in games - {view.id for view in views}:
            self.forget(player, game)
        return views
