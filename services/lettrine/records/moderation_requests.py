"""The records service's answers about reports, operators' acts and invitation codes."""

import asyncio
from contextlib import suppress

from lettrine.errors import Unavailable
from lettrine.messages import reports as about_reports
from lettrine.messages import sign_ups
from lettrine.messages.moderation import DescribePlayers, ListActs, RecordAct, SearchPlayers
from lettrine.records import acts, invitation_codes, moderation, reports
from lettrine.records.database import Database
from lettrine.request import Handler
from lettrine.streams.bus import Bus

SWEEP_SECONDS = 3600


def act_handlers(database: Database) -> list[Handler]:
    return [
        RecordAct.answered_by(lambda asked, at: database.write(acts.record, asked, at)),
        ListActs.answered_by(lambda asked, _: database.read(acts.list_acts, asked)),
    ]


def moderation_handlers(database: Database) -> list[Handler]:
    read, write = database.read, database.write
    return [
        DescribePlayers.answered_by(lambda asked, at: read(moderation.describe, asked.players, at)),
        SearchPlayers.answered_by(lambda asked, at: read(moderation.search, asked, at)),
        about_reports.FileReport.answered_by(lambda asked, at: write(reports.file_report, asked, at)),
        about_reports.ListReports.answered_by(lambda asked, _: read(reports.list_reports, asked)),
        about_reports.ReadReport.answered_by(lambda asked, at: write(reports.read_report, asked, at)),
        about_reports.CloseReport.answered_by(lambda asked, at: write(reports.close_report, asked, at)),
        about_reports.CountOpenReports.answered_by(lambda _asked, _: read(reports.count_open)),
        about_reports.ExportReportsAbout.answered_by(lambda asked, _: read(reports.export_about, asked)),
        sign_ups.MakeInvitationCode.answered_by(lambda asked, at: write(invitation_codes.make, asked, at)),
        sign_ups.EndInvitationCode.answered_by(lambda asked, at: write(invitation_codes.end, asked, at)),
        sign_ups.ListInvitationCodes.answered_by(
            lambda asked, at: read(invitation_codes.list_codes, asked, at)
        ),
        sign_ups.AdmitGuest.answered_by(
            lambda asked, at: write(invitation_codes.admit, asked.player, asked.code_hash, at)
        ),
    ]


async def remove_old_reports(database: Database, bus: Bus) -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        with suppress(Unavailable):
            await database.write(reports.remove_old, bus.now())
