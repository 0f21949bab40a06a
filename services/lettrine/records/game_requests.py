"""The work and the requests that every game brings. All that is ready goes in one transaction."""

from lettrine.messages.archive import SaveAudit
from lettrine.messages.entrants import Entrant, FetchEntrant
from lettrine.records import archive, results
from lettrine.records.archiver import GAMES_AT_ONCE, GameArchiver
from lettrine.records.database import Database
from lettrine.request import Handler
from lettrine.runtime.process import Process
from lettrine.streams.batches import Batches

ENTRANTS_AT_ONCE = 256


def archive_games(process: Process, database: Database) -> None:
    """The logs of the next batch are fetched while one is stored."""
    archiver = GameArchiver(process, database)
    process.work_on("archive", archiver.archive, at_once=2 * GAMES_AT_ONCE, retry_seconds=3)


def game_handlers(database: Database) -> list[Handler]:
    async def save_audits(asked: list[SaveAudit]) -> list[None]:
        await database.write(archive.save_audits, {each.game: each.report for each in asked})
        return [None] * len(asked)

    async def fetch_entrants(asked: list[FetchEntrant]) -> list[Entrant]:
        return await database.read(results.fetch_entrants, asked)

    audits = Batches(save_audits, most=GAMES_AT_ONCE)
    entrants = Batches(fetch_entrants, most=ENTRANTS_AT_ONCE)
    return [
        SaveAudit.answered_by(lambda asked, _: audits.add(asked)),
        FetchEntrant.answered_by(lambda asked, _: entrants.add(asked)),
    ]
