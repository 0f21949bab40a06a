"""Only a commit makes a seed. A draw is a pure function of it, so asking twice changes nothing."""

import secrets

from cachetools import LRUCache

from lettrine.messages.requests import BagRequest, Commit, Ping
from lettrine.rules import bag
from lettrine.rules.answers import from_seed
from lettrine.runtime.process import Process
from lettrine.streams import keys
from lettrine.streams.client import Client
from lettrine.streams.connection import Unavailable

CACHED_SEEDS = 20_000
UNUSED_SEED_SECONDS = 3600
"""A seed lasts this long if its game is never stored. The game's first append makes it permanent."""


async def serve(process: Process) -> None:
    # By commitment: a game that a failover took back can be made again, with another seed.
    seeds: LRUCache[str, bytes] = LRUCache(CACHED_SEEDS)

    async def answer(request: BagRequest, _at: int) -> object:
        match request:
            case Ping():
                return None
            case Commit():
                return await _commit(process.store, request, process.settings.wait_for_replica == "on")
            case _:
                seed = seeds.get(request.commitment)
                if seed is None:
                    seed = await _stored_seed(process.store, request.game, request.commitment)
                    seeds[request.commitment] = seed
                return from_seed(request, seed)

    await process.respond(BagRequest, answer)


async def _commit(store: Client, request: Commit, replicated: bool) -> str:
    chosen = request.chosen_seed
    seed = secrets.token_bytes(bag.SEED_BYTES) if chosen is None else bag.chosen_seed(chosen)
    earlier = await store.call(
        "SET", keys.seed(request.game), seed, "NX", "GET", "EX", UNUSED_SEED_SECONDS, replicated=replicated
    )
    return bag.commitment(request.game, earlier or seed)


async def _stored_seed(store: Client, game: str, commitment: str) -> bytes:
    seed: bytes | None = await store.call("GET", keys.seed(game))
    if seed is None or bag.commitment(game, seed) != commitment:
        raise Unavailable("the game's seed is missing")
    return seed
