"""What Redis holds, in a form that any Redis or cluster can take back.

Only facts are saved. Deadlines, lists and queues of work are made again, by the game service's own append.
"""

import asyncio
import time
import zipfile
from collections.abc import AsyncIterator, Callable, Iterable
from itertools import islice
from typing import Any

import msgspec
from msgspec import Struct

from lettrine.formats.log import read_line
from lettrine.game.history import extended, steps
from lettrine.game.store import Store
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.connection import Connection
from lettrine.streams.envelopes import encode

GAMES, KEYS, PULSES = "games.jsonl", "keys.jsonl", "pulses.json"
AT_ONCE = 200

# By type: how to read a key, and the command that writes what was read.
_WAYS: dict[str, tuple[tuple[str | int, ...], str]] = {
    "string": (("GET",), "SET"),
    "list": (("LRANGE", 0, -1), "RPUSH"),
    "zset": (("ZRANGE", 0, -1, "WITHSCORES"), "ZADD"),
}


class SavedGame(Struct, frozen=True):
    id: str
    seed: bytes
    lines: list[str]


class SavedKey(Struct, frozen=True):
    """`life_ms` is below zero for a key that never expires."""

    key: str
    type: str
    values: list[bytes]
    life_ms: int


class SavedPulse(Struct, frozen=True):
    """A partition's outages, and the last time that it is known to have been up."""

    outages: list[bytes]
    up_at: int


async def save_games(store: Client, bundle: zipfile.ZipFile) -> int:
    """Return their number."""
    bundle.writestr(PULSES, encode([await _pulse(store, partition) for partition in keys.PARTITIONS]))
    count = 0
    with bundle.open(GAMES, "w", force_zip64=True) as file:
        async for found in _scan(store, keys.ALL_EVENTS):
            games = [game for game in await asyncio.gather(*[_game(store, key) for key in found]) if game]
            file.write(b"".join(encode(game) + b"\n" for game in games))
            count += len(games)
    return count


async def save_players(store: Client, bundle: zipfile.ZipFile) -> None:
    with bundle.open(KEYS, "w", force_zip64=True) as file:
        for pattern in keys.KEPT_BY_GATEWAYS:
            async for found in _scan(store, pattern):
                saved = await asyncio.gather(*[_key(store, key) for key in found])
                file.write(b"".join(encode(each) + b"\n" for each in saved if each))


async def holds_anything(store: Client) -> bool:
    for pattern in (keys.ALL_EVENTS, *keys.KEPT_BY_GATEWAYS):
        async for _ in _scan(store, pattern):
            return True
    return False


async def load(
    store: Client,
    bundle: zipfile.ZipFile,
    is_account: Callable[[str], bool],
    archived: Callable[[str], bool],
    unaudited: Iterable[str],
) -> int:
    """Return the number of games. The time since the server was last up counts as an outage."""
    now, count = int(time.time() * 1000), 0
    for partition, pulse in enumerate(msgspec.json.decode(bundle.read(PULSES), type=list[SavedPulse])):
        await store.call("RPUSH", keys.outages(partition), *pulse.outages, f"{pulse.up_at} {now}")
        await store.call("SET", keys.heartbeat(partition), now)
    with bundle.open(KEYS) as file:
        while batch := [msgspec.json.decode(line, type=SavedKey) for line in islice(file, AT_ONCE)]:
            await asyncio.gather(*[_put_key(store, each) for each in batch if _stands(each.key, is_account)])
    with bundle.open(GAMES) as file:
        while games := [msgspec.json.decode(line, type=SavedGame) for line in islice(file, AT_ONCE)]:
            count += sum(
                await asyncio.gather(*[_put_game(store, each) for each in games if not archived(each.id)])
            )
    for game in unaudited:
        await store.call("XADD", keys.work("audit", keys.partition_of(game)), "*", "m", game)
    return count


def _stands(key: str, is_account: Callable[[str], bool]) -> bool:
    """One who signed up after the database was read is a guest again."""
    player = key.partition("{")[2].partition("}")[0]
    return key != keys.kind(player) or is_account(player)


async def _pulse(store: Client, partition: int) -> SavedPulse:
    beats = [await store.call("GET", key(partition)) for key in (keys.heartbeat, keys.hourly_beat)]
    outages = await store.call("LRANGE", keys.outages(partition), 0, -1)
    return SavedPulse(outages, int(beats[0] or beats[1] or time.time() * 1000))


async def _scan(store: Client, pattern: str) -> AsyncIterator[list[str]]:
    """Yield, in batches, every key that is there all along. Some can come twice."""
    for node in await store.topology.primaries():
        connection, cursor = Connection(store.url, node), b""
        try:
            while cursor != b"0":
                ((cursor, found),) = await connection.exchange(
                    [("SCAN", cursor or 0, "MATCH", pattern, "COUNT", AT_ONCE)]
                )
                if found:
                    yield [key.decode() for key in found]
        finally:
            await connection.close()


async def _game(store: Client, key: str) -> SavedGame | None:
    game = key.rpartition(":")[2]
    # The seed is read first: it goes when the stream does, and never before.
    seed, lines = await asyncio.gather(store.call("GET", keys.seed(game)), Store(store, False).read(game))
    return SavedGame(game, seed, [line.text.decode() for line in lines]) if seed and lines else None


async def _put_game(store: Client, saved: SavedGame) -> bool:
    new = list(steps([read_line(text.encode()) for text in saved.lines]))
    await store.call("SET", keys.seed(saved.id), saved.seed)
    return await Store(store, False).append(None, new, extended(None, new))


async def _key(store: Client, key: str) -> SavedKey | None:
    kind = (await store.call("TYPE", key)).decode()
    if kind == "none":
        return None
    name, *arguments = _WAYS[kind][0]
    found: Any
    found, life_ms = await asyncio.gather(store.call(name, key, *arguments), store.call("PTTL", key))
    return SavedKey(key, kind, [found] if kind == "string" else found, life_ms) if found else None


async def _put_key(store: Client, saved: SavedKey) -> None:
    store.send("DEL", saved.key)
    # Reversed, a sorted set's members and scores are in the order that ZADD takes.
    values = saved.values[::-1] if saved.type == "zset" else saved.values
    await store.call(_WAYS[saved.type][1], saved.key, *values)
    if saved.life_ms > 0:
        await store.call("PEXPIRE", saved.key, saved.life_ms)
