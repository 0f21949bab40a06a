"""Counting each game that ends, once."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from lettrine.errors import Refused, Unavailable
from lettrine.messages.entrants import FetchEntrant
from lettrine.messages.game import Ending, ShowEnding
from lettrine.rules.tournament.events import Pairing, TournamentEvent, Withdrew
from lettrine.rules.tournament.state import Tournament
from lettrine.streams.bus import PATIENCE_SECONDS, Bus
from lettrine.streams.work import WorkItem
from lettrine.tournament_model.history import TournamentHistory
from lettrine.tournament_model.results import events_for
from lettrine.tournaments.changes import Changes, TournamentStore
from lettrine.tournaments.games import Games, in_small_batches


class Results:
    def __init__(self, store: TournamentStore, bus: Bus, changes: Changes, games: Games) -> None:
        self._store = store
        self._bus = bus
        self._changes = changes
        self._games = games
        self._waking: set[str] = set()

    async def count_game(self, item: WorkItem) -> None:
        ending = await self._bus.ask(ShowEnding(item.subject), PATIENCE_SECONDS)
        if ending and ending.tournament:
            await self._count(ending.tournament, {item.subject: ending}, self._bus.now())

    async def meet_deadline(self, id: str, at: int) -> None:
        """First ask after every game in play, so that an arena ends with every result that was in time."""
        if id in self._waking:
            return
        self._waking.add(id)
        try:
            tournament = (await self._store.current(id)).tournament
            unfinished = [
                each for each in tournament.unfinished if each.game and tournament.status == "playing"
            ]
            found = await in_small_batches(partial(self._ending_of, tournament), unfinished)
            if endings := {
                p.game: ending for p, ending in zip(unfinished, found, strict=True) if p.game and ending
            }:
                await self._count(id, endings, at)
            await self._changes.meet_deadline(id, at)
        finally:
            self._waking.remove(id)

    async def _ending_of(self, tournament: Tournament, pairing: Pairing) -> Ending | None:
        try:
            return await self._bus.ask(ShowEnding(pairing.game or ""), PATIENCE_SECONDS)
        except Refused:
            await self._games.create(tournament, pairing)
            return None

    async def _count(self, id: str, endings: Mapping[str, Ending], at: int) -> None:
        gone = await self._gone(id, endings)

        def decision(history: TournamentHistory) -> list[TournamentEvent]:
            tournament = history.tournament
            events = [
                event for game, ending in endings.items() for event in events_for(tournament, game, ending)
            ]
            leaving = [player for player in gone if tournament.competitors[player].active]
            return [*events, *map(Withdrew, leaving)] if events and tournament.status == "playing" else events

        await self._changes.make(id, decision, at)

    async def _gone(self, id: str, endings: Mapping[str, Ending]) -> list[str]:
        """Return the absent players who are banned or deleted, so that no later round waits for them."""
        absent: list[str] = []
        for ending in (each for each in endings.values() if not all(each.joined)):
            if pairing := (await self._store.current(id)).tournament.pairings.get(ending.pairing or 0):
                absent += [
                    player for player, came in zip(pairing.players, ending.joined, strict=True) if not came
                ]
        with suppress(Unavailable):
            found = await in_small_batches(lambda player: self._bus.ask(FetchEntrant(player, ""), 1), absent)
            return [player for player, entrant in zip(absent, found, strict=True) if entrant.gone]
        return []
