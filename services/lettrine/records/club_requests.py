"""The records service's requests about clubs and the lists of events."""

from lettrine.errors import Refused
from lettrine.lexicons.club_lists import club_of
from lettrine.messages import clubs as asked
from lettrine.messages.chosen_lexicon import chosen_lexicon
from lettrine.messages.listed_events import AnnounceRoom, FindEvents
from lettrine.records import club_members, clubs, listings
from lettrine.records.database import Database
from lettrine.request import Handler
from lettrine.streams.bus import Bus

LEXICON_SECONDS = 4


def club_handlers(database: Database, bus: Bus) -> list[Handler]:
    read, write = database.read, database.write

    async def check_lexicon(name: str | None, club: str, by: str) -> None:
        if name is not None:
            await chosen_lexicon(bus, name, by, LEXICON_SECONDS)
            if club_of(name) not in (None, club):
                raise Refused("invalid_request", "This list is another club's.")

    async def create(request: asked.CreateClub, at: int) -> asked.Club:
        await check_lexicon(request.terms.lexicon, request.club, request.by)
        return await write(clubs.create_club, request, at)

    async def change(request: asked.ChangeClub, _at: int) -> asked.Club:
        await check_lexicon(request.changes.lexicon, request.club, request.by)
        return await write(clubs.change_club, request)

    return [
        asked.CreateClub.answered_by(create),
        asked.ChangeClub.answered_by(change),
        asked.ShowClub.answered_by(lambda it, _: read(clubs.show_club, it.club, it.viewer, it.code)),
        asked.ListClubs.answered_by(lambda it, _: read(clubs.list_clubs, it)),
        asked.RenewClubCode.answered_by(lambda it, _: write(clubs.renew_code, it)),
        asked.DeleteClub.answered_by(lambda it, _: write(clubs.delete_club, it)),
        asked.CheckOrganiser.answered_by(lambda it, _: read(clubs.check_organiser, it.club, it.player)),
        asked.JoinClub.answered_by(lambda it, at: write(club_members.join, it, at)),
        asked.SetRole.answered_by(lambda it, at: write(club_members.set_role, it, at)),
        asked.ListMembers.answered_by(lambda it, _: read(club_members.list_members, it)),
        asked.CheckMember.answered_by(lambda it, _: read(club_members.check_member, it)),
        asked.ShowSeason.answered_by(lambda it, at: read(listings.show_season, it, at)),
        FindEvents.answered_by(lambda it, _: read(listings.find_events, it)),
        AnnounceRoom.answered_by(lambda it, _: write(listings.save_event, it.event, 1, ())),
    ]
