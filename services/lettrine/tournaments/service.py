"""The tournaments service's requests and work."""

from functools import partial

from lettrine.eventstore.deadlines import meet_deadlines
from lettrine.eventstore.store import EventStore
from lettrine.messages import tournaments as asked
from lettrine.messages.listed_events import FetchTournamentLog
from lettrine.runtime.process import Process
from lettrine.streams.bus import PATIENCE_SECONDS
from lettrine.tournament_model.kind import TOURNAMENT
from lettrine.tournaments.changes import Changes
from lettrine.tournaments.creation import create
from lettrine.tournaments.games import Games
from lettrine.tournaments.orders import Orders
from lettrine.tournaments.queries import Queries
from lettrine.tournaments.results import Results


async def serve(process: Process) -> None:
    bus = process.bus
    store = EventStore(
        TOURNAMENT,
        process.store,
        archive=lambda tournament: bus.ask(FetchTournamentLog(tournament), PATIENCE_SECONDS),
        replicated=process.settings.waits_for_replica,
    )
    changes, games = Changes(store), Games(store, bus)
    queries, results = Queries(store, bus, games), Results(store, bus, changes, games)

    async def answer_heartbeat(_heartbeat: asked.TournamentHeartbeat, at: int) -> None:
        await meet_deadlines(store.outages, bus, process.service, at, results.meet_deadline)

    process.work_on("tournament-games", lambda item: games.follow(item.subject), at_once=64, retry_seconds=5)
    process.work_on("tournament-result", results.count_game, at_once=16, retry_seconds=5)
    await process.respond(
        asked.CreateTournament.answered_by(partial(create, store, bus)),
        asked.GiveTournamentOrder.answered_by(Orders(bus, changes, queries).obey),
        asked.ShowTournament.answered_by(queries.show),
        asked.ShowOverview.answered_by(queries.show_overview),
        asked.ShowTournamentRound.answered_by(queries.show_round),
        asked.ListTournamentStandings.answered_by(queries.list_standings),
        asked.ListCorrections.answered_by(queries.list_corrections),
        asked.ShowWallChart.answered_by(queries.show_wall_chart),
        asked.ShowTournamentLog.answered_by(queries.show_log),
        asked.ShowTournamentRecord.answered_by(queries.show_record),
        asked.ReleaseTournament.answered_by(lambda it, _at: store.redis.release(it.tournament, it.head)),
        asked.TournamentHeartbeat.answered_by(answer_heartbeat),
    )
