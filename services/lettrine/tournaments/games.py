"""Creating a tournament's games, and calling off those that it has dropped."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import structlog
from cachetools import LRUCache

from lettrine.errors import Refused, Unavailable
from lettrine.eventstore.redis_streams import TOMBSTONE_SECONDS
from lettrine.messages.game import Act, CreateGame
from lettrine.rules.commands import Abort
from lettrine.rules.events import AbortReason
from lettrine.rules.tournament.events import Pairing
from lettrine.rules.tournament.state import Tournament
from lettrine.streams.bus import PATIENCE_SECONDS, Bus
from lettrine.tournaments.changes import TournamentStore

log = structlog.get_logger(__name__)

T = TypeVar("T")
Result = TypeVar("Result")

AT_ONCE = 16
"""Requests to the game service, few enough that a live turn never waits long behind them."""
REMEMBERED = 50_000


async def in_small_batches(ask: Callable[[T], Awaitable[Result]], items: Sequence[T]) -> list[Result]:
    results: list[Result] = []
    for start in range(0, len(items), AT_ONCE):
        results += await asyncio.gather(*map(ask, items[start : start + AT_ONCE]))
    return results


class Games:
    """Every request here can be repeated. What this replica remembers only spares it the repeats."""

    def __init__(self, store: TournamentStore, bus: Bus) -> None:
        self._store = store
        self._bus = bus
        self._done: LRUCache[tuple[str, AbortReason | None], bool] = LRUCache(REMEMBERED)
        """By game: its creation, or its calling off for that reason."""
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def follow(self, id: str) -> None:
        async with self._locks.setdefault(id, asyncio.Lock()):
            history = await self._store.in_redis(id)
            if history is None or history.tournament.setup.over_the_board:
                return
            tournament = history.tournament
            if tournament.status == "playing":
                new = [each for each in tournament.unfinished if (each.game, None) not in self._done]
                await in_small_batches(partial(self.create, tournament), new)
            await in_small_batches(
                self._call_off, [each for each in _dropped(tournament) if each not in self._done]
            )

    async def follow_briefly(self, id: str) -> bool:
        """Tell whether it was done in time. If not, the work that the tournament has queued finishes it."""
        with suppress(TimeoutError, Unavailable):
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self.follow(id)
                return True
        return False

    async def create(self, tournament: Tournament, pairing: Pairing) -> None:
        setup, age_ms = tournament.setup, self._bus.now() - tournament.pending[pairing.number]
        game = CreateGame(
            game=pairing.game or "",
            creator=setup.tournament,
            lexicon=setup.lexicon,
            rules=setup.rules,
            seats=2,
            # Even if it has been archived, a younger game still has its tombstone.
            may_exist=age_ms > TOMBSTONE_SECONDS * 1000 / 2,
            clock=setup.clock,
            rated=setup.rated,
            private=setup.private,
            origin="tournament",
            reserved=pairing.players,
            first=pairing.first,
            pairing=pairing.number,
            no_show_ms=setup.no_show_ms,
        )
        try:
            await self._bus.ask(game, PATIENCE_SECONDS)
        except Refused as refusal:
            log.warning(
                "a tournament's game cannot be made", tournament=setup.tournament, cause=refusal.detail
            )
        self._done[game.game, None] = True

    async def _call_off(self, dropped: tuple[str, AbortReason]) -> None:
        # Unless the director has overruled it, a game that has started refuses, and is played to its end.
        with suppress(Refused):
            await self._bus.ask(Act(dropped[0], Abort(None, dropped[1])), PATIENCE_SECONDS)
        self._done[dropped] = True


def _dropped(tournament: Tournament) -> list[tuple[str, AbortReason]]:
    dropped: list[tuple[str, AbortReason]] = [(game, "director") for game in tournament.overruled]
    for pairing in tournament.unfinished:
        are_both_in = all(tournament.competitors[player].active for player in pairing.players)
        if pairing.game and (tournament.status == "finished" or not are_both_in):
            dropped.append((pairing.game, "cancelled"))
    return dropped
