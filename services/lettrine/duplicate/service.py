"""The duplicate service's requests."""

import asyncio

from lettrine.duplicate.answers import Answers
from lettrine.duplicate.commands import Commands
from lettrine.duplicate.creation import Creation
from lettrine.duplicate.open_rooms import OpenRooms
from lettrine.duplicate.progress import Progress
from lettrine.duplicate.queries import Queries
from lettrine.eventstore.deadlines import meet_deadlines
from lettrine.eventstore.store import EventStore
from lettrine.messages import rooms as asked
from lettrine.messages.past_rooms import FetchRoomLog
from lettrine.messages.pings import PING_SECONDS, PingDictionary, PingScoring
from lettrine.messages.room_views import RoomView
from lettrine.room_model.kind import ROOM
from lettrine.runtime.process import Process
from lettrine.streams.bus import PATIENCE_SECONDS


async def serve(process: Process) -> None:
    bus = process.bus
    store = EventStore(
        ROOM,
        process.store,
        archive=lambda room: bus.ask(FetchRoomLog(room), PATIENCE_SECONDS),
        replicated=process.settings.waits_for_replica,
    )
    progress, queries = Progress(store, bus), Queries(store, bus)
    commands, open_rooms = Commands(store, progress), OpenRooms(store, process.store, queries)
    creation, answers = (
        Creation(store, bus, commands, queries, open_rooms),
        Answers(store, progress, commands),
    )

    async def answer_heartbeat(_heartbeat: asked.RoomHeartbeat, at: int) -> None:
        # A room that checks answers as they come cannot take one without these two.
        await asyncio.gather(*[bus.ask(ping, PING_SECONDS) for ping in (PingDictionary(), PingScoring())])
        await meet_deadlines(store.outages, bus, process.service, at, commands.meet_deadline)

    async def obey(request: asked.GiveOrder, at: int) -> RoomView:
        return await queries.view(
            await commands.obey(request.room, request.order, at), request.order.player, at
        )

    await process.respond(
        asked.SendAnswer.answered_by(answers.take),
        asked.GiveOrder.answered_by(obey),
        asked.CreateRoom.answered_by(creation.create),
        asked.JoinRoom.answered_by(creation.join),
        asked.CheckSheet.answered_by(creation.check_sheet),
        asked.PlayDaily.answered_by(creation.play_daily),
        asked.ShowDaily.answered_by(creation.show_daily),
        asked.ShowRoom.answered_by(queries.show),
        asked.CountRoom.answered_by(queries.count),
        asked.ShowRound.answered_by(queries.show_round),
        asked.ListStandings.answered_by(queries.list_standings),
        asked.ShowRoomResults.answered_by(queries.show_results),
        asked.ListPaperPlayers.answered_by(queries.list_paper_players),
        asked.ListRoomEvents.answered_by(queries.list_events),
        asked.ShowFinishedRoom.answered_by(queries.show_finished),
        asked.ShowRoomLog.answered_by(queries.show_log),
        asked.ListOpenRooms.answered_by(open_rooms.list_all),
        asked.ListUnfinishedRooms.answered_by(queries.list_unfinished),
        asked.ReleaseRoom.answered_by(open_rooms.release),
        asked.RoomHeartbeat.answered_by(answer_heartbeat),
    )
