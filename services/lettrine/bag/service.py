"""Only a commit makes a seed. A draw is a pure function of it, so asking twice changes nothing."""

import secrets

from cachetools import LRUCache

from lettrine.errors import Unavailable
from lettrine.messages.bag import Commit
from lettrine.messages.pings import PingBag, answer_ping
from lettrine.rules import bag
from lettrine.rules.answers import from_seed
from lettrine.rules.questions import Deal, Draw, Drawn, Reveal, Revealed
from lettrine.runtime.process import Process
from lettrine.streams import keys
from lettrine.streams.client import Client

CACHED_SEEDS = 20_000
UNUSED_SEED_SECONDS = 3600
"""A seed lasts this long if its game is never stored. From then on, it lasts as long as the game's stream."""


async def serve(process: Process) -> None:
    seeds = Seeds(process.store, process.settings.waits_for_replica)
    await process.respond(
        Commit.answered_by(seeds.commit),
        Deal.answered_by(seeds.deal),
        Draw.answered_by(seeds.draw),
        Reveal.answered_by(seeds.reveal),
        PingBag.answered_by(answer_ping),
    )


class Seeds:
    def __init__(self, store: Client, replicated: bool) -> None:
        self._store = store
        self._replicated = replicated
        # By commitment: a game that a failover took back can be made again, with another seed.
        self._cache: LRUCache[str, bytes] = LRUCache(CACHED_SEEDS)

    async def commit(self, request: Commit, _at: int) -> str:
        chosen = request.chosen_seed
        seed = secrets.token_bytes(bag.SEED_BYTES) if chosen is None else bag.chosen_seed(chosen)
        unless_set = ("NX", "GET", "EX", UNUSED_SEED_SECONDS)
        earlier = await self._store.call(
            "SET", keys.seed(request.game), seed, *unless_set, replicated=self._replicated
        )
        return bag.commitment(request.game, earlier or seed)

    async def deal(self, question: Deal, _at: int) -> bag.Dealt:
        return from_seed(question, await self._seed_for(question))

    async def draw(self, question: Draw, _at: int) -> Drawn:
        return from_seed(question, await self._seed_for(question))

    async def reveal(self, question: Reveal, _at: int) -> Revealed:
        return from_seed(question, await self._seed_for(question))

    async def _seed_for(self, question: Deal | Draw | Reveal) -> bytes:
        seed = self._cache.get(question.commitment)
        if seed is None:
            seed = await self._store.call("GET", keys.seed(question.game))
            if seed is None or bag.commitment(question.game, seed) != question.commitment:
                raise Unavailable("the game's seed is missing")
            self._cache[question.commitment] = seed
        return seed
