"""The records service's requests. Live play needs none of them, so it goes on without the database."""

from functools import partial

from lettrine.messages.records import ArchiveRequest, Audit, FetchAudit, FetchLog, FindNames, SaveAudit
from lettrine.records import archive
from lettrine.records.archiver import archive_game
from lettrine.records.database import Database
from lettrine.records.engine import engine_for
from lettrine.runtime.process import Process


async def serve(process: Process) -> None:
    database = Database(engine_for(process.settings))

    async def answer(request: ArchiveRequest, _at: int) -> object:
        match request:
            case FetchLog():
                return await database.read(archive.fetch_log, request.game)
            case FindNames():
                return await database.read(archive.find_names, request.players)
            case SaveAudit():
                await database.write(archive.save_audit, request.game, request.report)
                return None
            case FetchAudit():
                return Audit(await database.read(archive.fetch_audit, request.game))

    process.keep_running(database.open())
    process.work_on("archive", partial(archive_game, process, database), at_once=8, retry_seconds=3)
    await process.respond(ArchiveRequest, answer)
