"""The games that each player has under way, which are limited in number."""

import asyncio

from lettrine.gateway.limits import RateLimited
from lettrine.messages.requests import ShowGame
from lettrine.messages.views import View
from lettrine.rules.refusal import Refused
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client

MAX_OPEN_GAMES = 200
LIST_SECONDS = 90 * 24 * 3600


class OpenGames:
    """Games are struck off lazily, when their player reaches the limit."""

    def __init__(self, store: Client, bus: Bus, enforced: bool) -> None:
        self._store = store
        self._bus = bus
        self._enforced = enforced

    def add(self, player: str, game: str) -> None:
        key = keys.open_games(player)
        self._store.send("ZADD", key, "NX", self._bus.now(), game)
        self._store.send("ZREMRANGEBYRANK", key, 0, -MAX_OPEN_GAMES - 1)
        self._store.send("EXPIRE", key, LIST_SECONDS)

    def forget(self, player: str, game: str) -> None:
        self._store.send("ZREM", keys.open_games(player), game)

    async def check_room(self, player: str, game: str) -> None:
        """Refuse a player who may not have `game` open as well."""
        if not self._enforced:
            return
        games = [each.decode() for each in await self._store.call("ZRANGE", keys.open_games(player), 0, -1)]
        if len(games) < MAX_OPEN_GAMES or game in games:
            return
        if all(await asyncio.gather(*[self._still_open(player, each) for each in games])):
            raise RateLimited(f"You have {MAX_OPEN_GAMES} games under way. Finish or cancel one first.", 60)

    async def _still_open(self, player: str, game: str) -> bool:
        try:
            view = await self._bus.ask("game", ShowGame(game, None), View)
            if view.status in ("waiting", "playing"):
                return True
        except Refused:
            pass
        self.forget(player, game)
        return False
