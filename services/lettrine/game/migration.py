"""Bringing older layouts of keys up to date: games that are in no player's list, and stored feeds."""

import asyncio

import structlog

from lettrine.errors import Unavailable
from lettrine.game.commands import GameStore
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.topology import RETRY_SECONDS

log = structlog.get_logger(__name__)

AT_ONCE = 50


async def list_older_games(store: GameStore, client: Client, done: asyncio.Event) -> None:
    """Every replica does this as it starts. A partition is gone through once, and repeats are harmless."""
    for partition in keys.PARTITIONS:
        while not await _list_partition(store, client, partition):  # noqa: ASYNC110 (Redis cannot be awaited)
            await asyncio.sleep(RETRY_SECONDS)
    done.set()


async def _list_partition(store: GameStore, client: Client, partition: int) -> bool:
    try:
        await client.call("UNLINK", keys.older_feed(partition))
        if not await client.call("EXISTS", keys.games_listed(partition)):
            # Every game that is not over has a deadline.
            games = await client.call("ZRANGE", keys.GAMES.deadlines(partition), 0, -1)
            for start in range(0, len(games), AT_ONCE):
                await asyncio.gather(
                    *[_list(store, game.decode()) for game in games[start : start + AT_ONCE]]
                )
            await client.call("SET", keys.games_listed(partition), 1)
    except Unavailable:
        return False
    return True


async def _list(store: GameStore, game: str) -> None:
    try:
        while (history := await store.in_redis(game)) and not await store.redis.relist(history):
            pass
    except ValueError as error:
        log.error("a game cannot be read, and is in no list", game=game, cause=str(error))
