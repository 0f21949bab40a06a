"""The requests that read a tournament, and change nothing."""

import asyncio

from cachetools import LRUCache

from lettrine.errors import Refused, Unavailable
from lettrine.formats.wall_chart.chart import WallChart
from lettrine.messages import tournament_views as views
from lettrine.messages import tournaments as asked
from lettrine.messages.chosen_lexicon import check_lexicon_access
from lettrine.messages.club_access import check_club_access
from lettrine.streams.bus import Bus
from lettrine.tournament_model.exports import listing_of, results_of, wall_chart
from lettrine.tournament_model.history import TournamentHistory
from lettrine.tournament_model.views import TournamentReader
from lettrine.tournaments.changes import TournamentStore
from lettrine.tournaments.games import Games

CACHED_READERS = 100


class Queries:
    def __init__(self, store: TournamentStore, bus: Bus, games: Games) -> None:
        self._store = store
        self._bus = bus
        self._games = games
        self._readers: LRUCache[str, TournamentReader] = LRUCache(CACHED_READERS)

    def reader_of(self, history: TournamentHistory) -> TournamentReader:
        reader = self._readers.get(history.stream)
        if reader is None or reader.history.hash != history.hash:
            reader = self._readers[history.stream] = TournamentReader(history)
        return reader

    async def open_to(self, tournament: str, viewer: str | None) -> TournamentReader:
        """Refuse a viewer from outside the private club that the tournament is for. Its players stay in."""
        history = await self._store.current(tournament)
        setup, competitor = history.tournament.setup, history.tournament.competitors.get(viewer or "")
        if viewer != setup.director and not (competitor and competitor.active):
            await check_club_access(self._bus, setup.club, setup.members_only, viewer)
            await check_lexicon_access(self._bus, setup.lexicon, viewer)
        return self.reader_of(history)

    async def show(self, request: asked.ShowTournament, _at: int) -> views.TournamentView:
        return (await self.open_to(request.tournament, request.viewer)).view(request.viewer)

    async def show_overview(self, request: asked.ShowOverview, _at: int) -> views.Overview:
        return self.reader_of(await self._store.current(request.tournament)).overview()

    async def show_round(self, request: asked.ShowTournamentRound, _at: int) -> views.TournamentRound:
        reader = await self.open_to(request.tournament, request.viewer)
        tournament = reader.history.tournament
        if request.round > tournament.round:
            raise Refused("not_found", f"Round {request.round} has not been paired.")
        is_in_play = tournament.status == "playing" and request.round == tournament.round
        if is_in_play and not await self._games.follow_briefly(request.tournament):
            raise Unavailable("the round's games are still being made")
        return reader.round(request.round)

    async def list_standings(
        self, request: asked.ListTournamentStandings, _at: int
    ) -> views.TournamentStandings:
        return (await self.open_to(request.tournament, request.viewer)).standings(
            request.after, request.limit
        )

    async def list_corrections(self, request: asked.ListCorrections, _at: int) -> views.Corrections:
        return (await self.open_to(request.tournament, request.viewer)).corrections(
            request.after, request.limit
        )

    async def show_wall_chart(self, request: asked.ShowWallChart, _at: int) -> WallChart:
        return await asyncio.to_thread(wall_chart, await self._store.current(request.tournament))

    async def show_log(self, request: asked.ShowTournamentLog, _at: int) -> list[str]:
        texts = await self._store.redis.read(request.tournament) or await self._store.final_log(
            request.tournament
        )
        return [text.decode() for text in texts or ()]

    async def show_record(self, request: asked.ShowTournamentRecord, _at: int) -> asked.TournamentRecord:
        history = await self._store.current(request.tournament)
        texts = await self._store.final_log(request.tournament) if history.tournament.sealed else None
        log = None if texts is None else [text.decode() for text in texts]
        return asked.TournamentRecord(
            listing_of(history), history.version, results_of(history.tournament), log, history.hash
        )
