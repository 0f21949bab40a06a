"""Moving what has finished from Redis to the database, and having games and rooms audited."""

import asyncio

from lettrine.formats.log import read_line
from lettrine.messages.game import Release, ShowLog
from lettrine.messages.gateway import FindLiveIdentities
from lettrine.messages.rooms import ReleaseRoom, ShowRoomLog
from lettrine.messages.tournaments import ReleaseTournament, ShowTournamentRecord
from lettrine.records import archive
from lettrine.records.database import Database
from lettrine.records.history import EndedGame
from lettrine.room_model.kind import ROOM
from lettrine.runtime.process import Process
from lettrine.streams import keys
from lettrine.streams.batches import Batches
from lettrine.streams.client import Client
from lettrine.streams.work import WorkItem, queue_work

MAX_QUEUED_LOGS = 100
"""In each partition. Past this, the workers are away or behind, and must fetch the logs themselves."""
MAX_QUEUED_BYTES = 64_000
"""For one log. A longer one is rare, and is fetched too."""
GAMES_AT_ONCE = 128
"""In one transaction."""


class GameArchiver:
    def __init__(self, process: Process, database: Database) -> None:
        self._bus = process.bus
        self._store = process.store
        self._database = database
        self._saving = Batches(self._save, most=GAMES_AT_ONCE)

    async def archive(self, item: WorkItem) -> None:
        """Store the log, queue its audit, and only then let its stream go."""
        texts = await self._bus.ask(ShowLog(item.subject))
        game = EndedGame([read_line(text.encode()) for text in texts])
        await self._saving.add(game)
        await _queue_audit(self._store, game)
        await self._bus.ask(Release(item.subject, game.lines[-1].hash))

    async def _save(self, games: list[EndedGame]) -> list[None]:
        players = {player.id for game in games for player in game.summary.players}
        identities = await self._bus.ask(FindLiveIdentities(list(players)))
        await self._database.write(archive.save_games, games, identities)
        return [None] * len(games)


async def archive_room(process: Process, database: Database, item: WorkItem) -> None:
    """The steps are those of a game. The audit fetches the log itself, since it can be large."""
    room, bus = item.subject, process.bus
    texts = await bus.ask(ShowRoomLog(room))
    _, ended = (await asyncio.to_thread(ROOM.fold, map(str.encode, texts)))[-1]
    identities = await bus.ask(FindLiveIdentities(list(ended.room.totals)))
    await database.write(archive.save_room, texts, ended, identities)
    if await database.read(archive.fetch_room_log, room) != texts:
        raise ValueError(f"the archive holds another log for room {room}")
    await queue_work(process.store, "room-audit", room)
    await bus.ask(ReleaseRoom(room, ended.hash))


async def record_tournament(process: Process, database: Database, tournament: str) -> None:
    """List a tournament as it is now. Once it is sealed, archive it as a game is."""
    bus = process.bus
    record = await bus.ask(ShowTournamentRecord(tournament))
    identities = (
        await bus.ask(FindLiveIdentities([each.player for each in record.results])) if record.results else {}
    )
    await database.write(archive.save_tournament, record, identities)
    if record.log:
        if await database.read(archive.fetch_tournament_log, tournament) != record.log:
            raise ValueError(f"the archive holds another log for tournament {tournament}")
        await bus.ask(ReleaseTournament(tournament, record.head))


async def _queue_audit(store: Client, game: EndedGame) -> None:
    id = game.summary.id
    waiting = await store.call("XLEN", keys.work("audit", keys.partition_of(id)))
    has_room = waiting < MAX_QUEUED_LOGS and len(game.log) < MAX_QUEUED_BYTES
    await queue_work(store, "audit", id, game.compressed if has_room else b"")
