"""The part of a backup that comes from Redis: the streams that are not archived, and players' keys."""

import asyncio
import zipfile
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from lettrine.eventstore import backup
from lettrine.eventstore.kind import StreamKind
from lettrine.game_model.kind import GAME
from lettrine.room_model.kind import ROOM
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.envelopes import encode
from lettrine.streams.scanning import AT_ONCE, scan
from lettrine.streams.work import queue_work
from lettrine.tournament_model.kind import TOURNAMENT

KEYS = "keys.jsonl"


class SavedKind(NamedTuple):
    """A kind of stream, and the names in a backup of its streams and of its outages."""

    kind: StreamKind[Any, Any]
    streams: str
    outages: str


KINDS = (
    SavedKind(GAME, "games.jsonl", "pulses.json"),
    SavedKind(ROOM, "rooms.jsonl", "room-outages.json"),
    SavedKind(TOURNAMENT, "tournaments.jsonl", "tournament-outages.json"),
)

# By type: how to read a key, and the command that writes what was read.
_WAYS: dict[str, tuple[tuple[str | int, ...], str]] = {
    "string": (("GET",), "SET"),
    "list": (("LRANGE", 0, -1), "RPUSH"),
    "zset": (("ZRANGE", 0, -1, "WITHSCORES"), "ZADD"),
}


class SavedKey(Struct, frozen=True):
    """`life_ms` is below zero for a key that never expires."""

    key: str
    type: str
    values: list[bytes]
    life_ms: int


_decode_stream = msgspec.json.Decoder(backup.SavedStream).decode
_decode_outages = msgspec.json.Decoder(list[backup.SavedOutages]).decode
_decode_key = msgspec.json.Decoder(SavedKey).decode


async def save_games(store: Client, bundle: zipfile.ZipFile) -> int:
    """Return their number, rooms and tournaments included."""
    count = 0
    for kind, streams, outages in KINDS:
        with bundle.open(outages, "w") as file:
            file.write(encode(await backup.saved_outages(kind.keys, store)))
        with bundle.open(streams, "w", force_zip64=True) as file:
            async for games in backup.saved_streams(kind, store):
                file.write(b"".join(encode(game) + b"\n" for game in games))
                count += len(games)
    return count


async def save_players(store: Client, bundle: zipfile.ZipFile) -> None:
    with bundle.open(KEYS, "w", force_zip64=True) as file:
        for pattern in keys.KEPT_FOR_PLAYERS:
            async for found in scan(store, pattern):
                saved = await asyncio.gather(*[_key(store, key) for key in found])
                file.write(b"".join(encode(each) + b"\n" for each in saved if each))


async def holds_anything(store: Client) -> bool:
    for pattern in (*[saved.kind.keys.all_events for saved in KINDS], *keys.KEPT_FOR_PLAYERS):
        async for _ in scan(store, pattern):
            return True
    return False


async def load(
    store: Client,
    bundle: zipfile.ZipFile,
    is_account: Callable[[str], bool],
    archived: Callable[[str], bool],
    unaudited: Iterable[tuple[keys.Work, str]],
) -> int:
    """Return the number of games, rooms and tournaments."""
    # An older backup has no file of rooms, or of tournaments.
    kinds = [saved for saved in KINDS if saved.kind is GAME or saved.streams in bundle.namelist()]
    for kind, _, outages in kinds:
        await backup.restore_outages(kind.keys, store, _decode_outages(bundle.read(outages)))
    with bundle.open(KEYS) as file:
        while batch := [_decode_key(line) for line in islice(file, AT_ONCE)]:
            await asyncio.gather(*[_put_key(store, each) for each in batch if _stands(each.key, is_account)])
    count = 0
    for kind, streams, _ in kinds:
        with bundle.open(streams) as file:
            while games := [_decode_stream(line) for line in islice(file, AT_ONCE)]:
                restoring = [
                    backup.restore_stream(kind, store, each) for each in games if not archived(each.id)
                ]
                count += sum(await asyncio.gather(*restoring))
    for queue, game in unaudited:
        await queue_work(store, queue, game)
    return count


def rehearse(bundle: zipfile.ZipFile, archived: Callable[[str], bool]) -> None:
    """Do all that `load` does with a backup of today's, short of writing to Redis. Raise where it would."""
    with bundle.open(KEYS) as file:
        for line in file:
            _command_for(_decode_key(line))
    for kind, streams, outages in KINDS:
        _decode_outages(bundle.read(outages))
        with bundle.open(streams) as file:
            for saved in map(_decode_stream, file):
                if not archived(saved.id):
                    _replay(kind, saved)


def _replay(kind: StreamKind[Any, Any], saved: backup.SavedStream) -> None:
    try:
        steps = kind.fold(text.encode() for text in saved.lines)
        kind.effects(None, steps, steps[-1][1])
    except Exception as error:
        # Its own words could show a rack.
        raise ValueError(f"game {saved.id} has a damaged log") from error


def _stands(key: str, is_account: Callable[[str], bool]) -> bool:
    """One who signed up after the database was read is a guest again."""
    player = keys.player_in(key)
    return key != keys.kind(player) or is_account(player)


async def _key(store: Client, key: str) -> SavedKey | None:
    kind = (await store.call("TYPE", key)).decode()
    if kind == "none":
        return None
    name, *arguments = _WAYS[kind][0]
    found: Any
    found, life_ms = await asyncio.gather(store.call(name, key, *arguments), store.call("PTTL", key))
    return SavedKey(key, kind, [found] if kind == "string" else found, life_ms) if found else None


def _command_for(saved: SavedKey) -> tuple[str | bytes, ...]:
    if saved.type not in _WAYS or not saved.values:
        raise ValueError(f"the key {saved.key} cannot be written back")
    # Reversed, a sorted set's members and scores are in the order that ZADD takes.
    values = saved.values[::-1] if saved.type == "zset" else saved.values
    return _WAYS[saved.type][1], saved.key, *values


async def _put_key(store: Client, saved: SavedKey) -> None:
    store.send("DEL", saved.key)
    await store.call(*_command_for(saved))
    if saved.life_ms > 0:
        await store.call("PEXPIRE", saved.key, saved.life_ms)
