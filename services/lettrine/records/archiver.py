"""Moving a game that is over from Redis to the database."""

from types import NoneType

from lettrine.formats.log import read_line
from lettrine.messages.requests import Release, ShowLog
from lettrine.records import archive
from lettrine.records.database import Database
from lettrine.records.history import summary_of
from lettrine.runtime.process import Process
from lettrine.streams.names import read_identities


async def archive_game(process: Process, database: Database, game: str) -> None:
    """Store the log, read it back, and only then let its stream go."""
    texts = await process.bus.ask("game", ShowLog(game), list[str])
    lines = [read_line(text.encode()) for text in texts]
    players = [player.id for player in summary_of(lines).players]
    await database.write(archive.save_game, lines, await read_identities(process.store, players))
    if await database.read(archive.fetch_log, game) != texts:
        raise ValueError(f"the archive holds another log for game {game}")
    await process.bus.ask("game", Release(game, lines[-1].hash), NoneType)
