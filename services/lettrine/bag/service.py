"""Only a commit makes a seed. A draw is a pure function of it, so asking twice changes nothing."""

import secrets
from collections.abc import Awaitable

from cachetools import LRUCache

from lettrine.errors import Unavailable
from lettrine.messages.bag import Commit, CommitDaily
from lettrine.messages.pings import PingBag, answer_ping
from lettrine.rules import bag
from lettrine.rules.answers import from_seed
from lettrine.rules.duplicate.position import RoundPosition
from lettrine.rules.duplicate.questions import DrawRack, drawn_rack
from lettrine.rules.questions import Deal, Draw, Drawn, Reveal, Revealed
from lettrine.runtime.process import Process
from lettrine.streams import keys
from lettrine.streams.client import Client

CACHED_SEEDS = 20_000
UNUSED_SEED_SECONDS = 3600
"""A seed lasts this long if its game is never stored. From then on, it lasts as long as the game's stream."""
DAILY_SEED_SECONDS = 30 * 24 * 3600
"""Far more than its day, since Redis expires keys by its own date, which can step."""


async def serve(process: Process) -> None:
    seeds = Seeds(process.store, process.settings.waits_for_replica)
    await process.respond(
        Commit.answered_by(seeds.commit),
        CommitDaily.answered_by(seeds.commit_daily),
        DrawRack.answered_by(seeds.draw_rack),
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
        return await self._commit_to(request.game, seed)

    async def commit_daily(self, request: CommitDaily, _at: int) -> str:
        key, new = keys.daily_seed(request.day, request.lexicon), secrets.token_bytes(bag.SEED_BYTES)
        return await self._commit_to(request.game, await self._set_once(key, new, DAILY_SEED_SECONDS))

    async def draw_rack(self, question: DrawRack, _at: int) -> RoundPosition | None:
        return drawn_rack(question, await self._seed_for(question))

    async def deal(self, question: Deal, _at: int) -> bag.Dealt:
        return from_seed(question, await self._seed_for(question))

    def draw(self, question: Draw, _at: int) -> Drawn | Awaitable[Drawn]:
        """Every turn asks this, so a seed that is in the cache answers at once."""
        seed = self._cache.get(question.commitment)
        return from_seed(question, seed) if seed else self._fetch_seed_and_draw(question)

    async def reveal(self, question: Reveal, _at: int) -> Revealed:
        return from_seed(question, await self._seed_for(question))

    async def _fetch_seed_and_draw(self, question: Draw) -> Drawn:
        return from_seed(question, await self._seed_for(question))

    async def _commit_to(self, game: str, seed: bytes) -> str:
        return bag.commitment(game, await self._set_once(keys.seed(game), seed, UNUSED_SEED_SECONDS))

    async def _set_once(self, key: str, seed: bytes, seconds: int) -> bytes:
        """Return the seed that the key has now, which is an earlier one if it had any."""
        earlier: bytes | None = await self._store.call(
            "SET", key, seed, "NX", "GET", "EX", seconds, replicated=self._replicated
        )
        return earlier or seed

    async def _seed_for(self, question: Deal | Draw | DrawRack | Reveal) -> bytes:
        seed = self._cache.get(question.commitment)
        if seed is None:
            seed = await self._store.call("GET", keys.seed(question.game))
            if seed is None or bag.commitment(question.game, seed) != question.commitment:
                raise Unavailable("the game's seed is missing")
            self._cache[question.commitment] = seed
        return seed
