"""The records service's requests. Live play needs none of them, so it goes on without the database."""

import asyncio
from functools import partial

from lettrine.errors import Unavailable
from lettrine.messages.accounts import (
    ChangePassword,
    DeclareBot,
    Erase,
    FetchAccount,
    FetchNamedAccount,
    FindIdentities,
    FindRecoveryCode,
    ListBlocks,
    SetBlock,
    SetRecoveryCode,
    SignUp,
    UseCode,
)
from lettrine.messages.archive import FetchAudit, FetchLog, FetchReview, SaveReview
from lettrine.messages.entrants import FindAccount
from lettrine.messages.listed_events import FetchTournamentLog, RecordTournament
from lettrine.messages.moderation import Moderate
from lettrine.messages.notifications import FetchPushKey
from lettrine.messages.past_rooms import FetchRoomLog, ListDailyStandings, ListPastRooms
from lettrine.messages.results import (
    FetchGameRatings,
    FetchResults,
    FetchStatistics,
    ListHeadToHead,
    ListLeaders,
    ListPastGames,
    ListRatingPoints,
)
from lettrine.records import (
    accounts,
    archive,
    blocking,
    history,
    push_key,
    results,
    reviews,
    room_history,
    server_id,
    sign_in_codes,
    statistics,
)
from lettrine.records.account_changes import AccountChanges
from lettrine.records.archiver import archive_room, record_tournament
from lettrine.records.club_requests import club_handlers
from lettrine.records.database import RETRY_SECONDS, Database
from lettrine.records.engine import engine_for
from lettrine.records.entered_games import entered_game_handlers
from lettrine.records.game_requests import archive_games, game_handlers
from lettrine.records.lexicon_requests import lexicon_handlers
from lettrine.records.moderation_requests import act_handlers, moderation_handlers, remove_old_reports
from lettrine.records.puzzle_requests import puzzle_handlers
from lettrine.records.training_requests import training_handlers
from lettrine.request import Handler
from lettrine.runtime.process import Process
from lettrine.streams.client import Client


async def serve(process: Process) -> None:
    database = Database(engine_for(process.settings))
    changes = AccountChanges(process, database)
    for_operators = (Moderate.answered_by(changes.moderate), *act_handlers(database))
    process.keep_running(_open(database, process.store))
    process.keep_running(_count_older_games(database))
    process.keep_running(changes.follow_up())
    process.keep_running(changes.keep_ratings_in_step())
    process.keep_running(remove_old_reports(database, process.bus))
    archive_games(process, database)
    process.work_on("room-archive", partial(archive_room, process, database), at_once=2, retry_seconds=5)
    record = partial(record_tournament, process, database)
    process.work_on("tournament-record", lambda item: record(item.subject), at_once=2, retry_seconds=5)
    process.respond_to_command_line(*for_operators)
    await process.respond(
        *for_operators,
        Erase.answered_by(changes.erase),
        RecordTournament.answered_by(lambda asked, _: record(asked.tournament)),
        FetchPushKey.answered_by(lambda _asked, _: _push_key(database)),
        *moderation_handlers(database),
        *club_handlers(database, process.bus),
        *game_handlers(database),
        *lexicon_handlers(database),
        *entered_game_handlers(database),
        *puzzle_handlers(database, process.bus),
        *training_handlers(database, process.bus),
        *_account_handlers(database),
        *_archive_handlers(database),
        *_result_handlers(database),
    )


async def _open(database: Database, store: Client) -> None:
    await server_id.watch_redis(store, await database.open(store))


async def _count_older_games(database: Database) -> None:
    """A few at a time, so that an upgrade delays neither the start nor other writes."""
    while True:
        try:
            if not await database.write(statistics.count_older_games):
                return
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)


async def _push_key(database: Database) -> str:
    return await database.read(push_key.read_key) or await database.write(push_key.make_key)


def _account_handlers(database: Database) -> list[Handler]:
    read, write = database.read, database.write
    return [
        FindIdentities.answered_by(lambda asked, _: read(accounts.find_identities, asked.players)),
        SignUp.answered_by(lambda asked, at: write(accounts.sign_up, asked, at)),
        FetchAccount.answered_by(lambda asked, _: read(accounts.fetch_account, asked.player)),
        FetchNamedAccount.answered_by(lambda asked, _: read(accounts.fetch_named_account, asked.name)),
        ChangePassword.answered_by(
            lambda asked, _: write(accounts.change_password, asked.player, asked.old_hash, asked.new_hash)
        ),
        SetRecoveryCode.answered_by(lambda asked, at: write(accounts.set_recovery_code, asked, at)),
        FindRecoveryCode.answered_by(lambda asked, at: read(sign_in_codes.recovery_expiry, asked.player, at)),
        UseCode.answered_by(lambda asked, at: write(sign_in_codes.use_code, asked, at)),
        DeclareBot.answered_by(lambda asked, _: write(accounts.declare_bot, asked.player)),
        SetBlock.answered_by(
            lambda asked, _: write(blocking.set_block, asked.player, asked.other, asked.blocked)
        ),
        ListBlocks.answered_by(lambda asked, _: read(blocking.list_blocks, asked.player)),
        FindAccount.answered_by(lambda asked, _: read(accounts.find_account, asked.name)),
    ]


def _archive_handlers(database: Database) -> list[Handler]:
    read, write = database.read, database.write
    return [
        FetchLog.answered_by(lambda asked, _: read(archive.fetch_log, asked.game)),
        FetchRoomLog.answered_by(lambda asked, _: read(archive.fetch_room_log, asked.room)),
        FetchTournamentLog.answered_by(lambda asked, _: read(archive.fetch_tournament_log, asked.tournament)),
        FetchAudit.answered_by(lambda asked, _: read(archive.fetch_audit, asked.game)),
        SaveReview.answered_by(lambda asked, _: write(reviews.save_review, asked)),
        FetchReview.answered_by(lambda asked, _: read(reviews.fetch_review, asked.id)),
    ]


def _result_handlers(database: Database) -> list[Handler]:
    read = database.read
    return [
        FetchResults.answered_by(lambda asked, at: read(results.fetch_results, asked.player, at)),
        FetchStatistics.answered_by(lambda asked, _: read(statistics.fetch_statistics, asked.player)),
        ListHeadToHead.answered_by(lambda asked, _: read(statistics.list_head_to_head, asked)),
        ListPastGames.answered_by(lambda asked, _: read(history.list_games, asked)),
        ListPastRooms.answered_by(lambda asked, _: read(room_history.list_rooms, asked)),
        ListDailyStandings.answered_by(lambda asked, _: read(room_history.list_daily_standings, asked)),
        ListRatingPoints.answered_by(lambda asked, _: read(results.list_points, asked)),
        ListLeaders.answered_by(lambda asked, at: read(results.list_leaders, asked, at)),
        FetchGameRatings.answered_by(lambda asked, _: read(results.fetch_game_ratings, asked.game)),
    ]
