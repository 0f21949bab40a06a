"""The records service's requests. Live play needs none of them, so it goes on without the database."""

from functools import partial

from lettrine.messages import accounts as about_accounts
from lettrine.messages import standings as about_standings
from lettrine.messages.accounts import AccountRequest, FoundAccount
from lettrine.messages.entrants import FetchEntrant, FindAccount
from lettrine.messages.records import ArchiveRequest, Audit, FetchAudit, FetchLog, SaveAudit
from lettrine.messages.standings import GameRatings, StandingRequest
from lettrine.records import accounts, archive, blocking, history, standings
from lettrine.records.archiver import archive_game
from lettrine.records.database import Database
from lettrine.records.engine import engine_for
from lettrine.runtime.process import Process

Request = ArchiveRequest | AccountRequest | StandingRequest | FetchEntrant | FindAccount


async def serve(process: Process) -> None:
    database = Database(engine_for(process.settings))
    process.keep_running(database.open())
    process.work_on("archive", partial(archive_game, process, database), at_once=8, retry_seconds=3)
    await process.respond(Request, partial(_answer, database))


async def _answer(database: Database, request: Request, at: int) -> object:
    read, write = database.read, database.write
    match request:
        case FetchLog(game):
            return await read(archive.fetch_log, game)
        case SaveAudit(game, report):
            await write(archive.save_audit, game, report)
        case FetchAudit(game):
            return Audit(await read(archive.fetch_audit, game))

        case FetchEntrant(player, lexicon):
            return await read(standings.fetch_entrant, player, lexicon)
        case FindAccount(name):
            return await read(accounts.find_account, name)

        case about_accounts.FindIdentities(players):
            return await read(accounts.find_identities, players)
        case about_accounts.SignUp():
            return await write(accounts.sign_up, request, at)
        case about_accounts.FetchAccount(player):
            return FoundAccount(await read(accounts.fetch_account, player))
        case about_accounts.FetchNamedAccount(name):
            return FoundAccount(await read(accounts.fetch_named_account, name))
        case about_accounts.ChangePassword(player, old_hash, new_hash):
            await write(accounts.change_password, player, old_hash, new_hash)
        case about_accounts.DeclareBot(player):
            return await write(accounts.declare_bot, player)
        case about_accounts.Erase(player, password_hash):
            await write(accounts.erase, player, password_hash)
        case about_accounts.SetBlock(player, other, blocked):
            await write(blocking.set_block, player, other, blocked)
        case about_accounts.ListBlocks(player):
            return await read(blocking.list_blocks, player)

        case about_standings.FetchStanding(player):
            return await read(standings.fetch_standing, player, at)
        case about_standings.ListPastGames():
            return await read(history.list_games, request)
        case about_standings.ListRatingPoints():
            return await read(standings.list_points, request)
        case about_standings.ListLeaders():
            return await read(standings.list_leaders, request, at)
        case about_standings.FetchGameRatings(game):
            return GameRatings((await read(standings.changes_in, [game])).get(game))
    return None
