"""Appending to a tournament: some events, and all that follows from them."""

import asyncio
from collections.abc import Callable, Sequence
from weakref import WeakValueDictionary

from lettrine.eventstore.store import EventStore
from lettrine.formats.tournament_log import TournamentLine
from lettrine.rules.tournament.events import TournamentEvent
from lettrine.tournament_model.deadlines import deadline_of, imposed_by_time
from lettrine.tournament_model.history import TournamentHistory, steps_for

TournamentStore = EventStore[TournamentLine, TournamentHistory]
Decision = Callable[[TournamentHistory], Sequence[TournamentEvent]]
"""Returns nothing if what is asked holds already."""


class Changes:
    """A round's results come together. They queue here, so that only replicas race for the append."""

    def __init__(self, store: TournamentStore) -> None:
        self._store = store
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def make(self, tournament: str, decision: Decision, at: int) -> TournamentHistory:
        """Return the tournament once the decision is durable, now or from before."""

        async def attempt(history: TournamentHistory) -> TournamentHistory:
            return await self._store.append(history, steps_for(history, decision(history), at))

        async with self._locks.setdefault(tournament, asyncio.Lock()):
            return await self._store.change(tournament, attempt, lambda history: not decision(history))

    async def meet_deadline(self, tournament: str, at: int) -> None:
        async def attempt(history: TournamentHistory) -> TournamentHistory:
            imposed = imposed_by_time(history, at)
            if steps := steps_for(history, [imposed] if imposed else [], at):
                return await self._store.append(history, steps)
            return await self._store.set_deadline(history, deadline_of(history, at))

        async with self._locks.setdefault(tournament, asyncio.Lock()):
            await self._store.change(tournament, attempt, lambda history: history.tournament.sealed)
