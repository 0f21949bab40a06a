"""What the durable Redis holds, and how it is set up."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from redis.exceptions import ResponseError

from lettrine.cli.backup.ledger import Ledger
from lettrine.cli.backup.ledger_copy import read_copy
from lettrine.cli.doctor.findings import Finding
from lettrine.eventstore.durability import unsafe_settings
from lettrine.eventstore.kind import StreamKind
from lettrine.eventstore.redis_streams import RedisStreams
from lettrine.game_model.kind import GAME
from lettrine.records import server_id
from lettrine.room_model.kind import ROOM
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.scanning import scan
from lettrine.streams.server_time import stored_times
from lettrine.tournament_model.kind import TOURNAMENT

NOTICEABLE_LEAD_MS = 60_000


class RedisFacts(NamedTuple):
    """`accounts` are the players that Redis takes for more than guests."""

    version: str
    unsafe_settings: dict[str, str] | None
    identity: server_id.InRedis
    accounts: set[str]
    games: int
    damaged_games: list[str]
    dead_letters: int
    lead_ms: int
    backup_ledger: Ledger | None


async def read_facts(store: Client) -> RedisFacts:
    info = dict(
        line.partition(":")[::2] for line in (await store.call("INFO", "server")).decode().splitlines()
    )
    games: dict[str, StreamKind[Any, Any]] = {}
    for kind in (GAME, ROOM, TOURNAMENT):
        async for found in scan(store, kind.keys.all_events):
            games |= dict.fromkeys(map(keys.stream_in, found), kind)
    try:
        unsafe = await unsafe_settings(store)
    except ResponseError:
        unsafe = None
    return RedisFacts(
        f"Valkey {info['valkey_version']}" if "valkey_version" in info else f"Redis {info['redis_version']}",
        unsafe,
        await server_id.read_redis(store),
        {keys.player_in(key) async for found in scan(store, keys.kind("*")) for key in found},
        len(games),
        [game for game in sorted(games) if not await _is_whole(store, games[game], game)],
        await store.call("XLEN", keys.DEAD_LETTERS) + await store.call("XLEN", keys.DEAD_WORK),
        max(each or 0 for each in await stored_times(store)) - await store.now(),
        await read_copy(store),
    )


def check_redis(facts: RedisFacts) -> Iterator[Finding]:
    yield Finding("ok", f"{facts.version} has opened the data.")
    if facts.unsafe_settings is None:
        yield Finding("warning", "Redis does not show its settings. Make sure that it syncs every write.")
    for name, needed in (facts.unsafe_settings or {}).items():
        yield Finding("problem", f"Redis can lose acknowledged turns. Set its `{name}` to `{needed}`.")
    for game in facts.damaged_games:
        yield Finding("problem", f"Game {game} has a damaged log, or no seed. A backup may have it whole.")
    if not facts.damaged_games:
        yield Finding("ok", f"The games in Redis are whole. There are {facts.games:,}.")
    if facts.dead_letters:
        yield Finding("warning", f"Dead letters: {facts.dead_letters:,}. See `lettrine dead-letters list`.")
    if facts.lead_ms > NOTICEABLE_LEAD_MS:
        yield Finding(
            "warning",
            f"The date is {facts.lead_ms // 1000:,} s behind the latest time that was stored. Games are not "
            "harmed, but show times that much ahead. Check the date on Redis's machine.",
        )


async def _is_whole(store: Client, kind: StreamKind[Any, Any], game: str) -> bool:
    # The seed is read first: it goes when the log does, and never before.
    has_seed = await store.call("EXISTS", kind.attachment(game))
    try:
        steps = kind.fold(await RedisStreams(kind, store, replicated=False).read(game))
    except (ValueError, LookupError):
        return False
    hashes = [None, *[line.hash for line, _ in steps]]
    return not steps or (bool(has_seed) and [line.link.prev for line, _ in steps] == hashes[:-1])
