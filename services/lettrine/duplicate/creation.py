"""Creating a room, and joining one."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext, suppress

from lettrine.duplicate.commands import Commands
from lettrine.duplicate.open_rooms import OpenRooms
from lettrine.duplicate.queries import Queries
from lettrine.duplicate.rooms import RoomStore, put_entry, read_entry
from lettrine.errors import Refused
from lettrine.formats.duplicate_sheet.read import read_sheet
from lettrine.formats.duplicate_sheet.write import write_sheet
from lettrine.formats.unreadable import Unreadable
from lettrine.lexicons.club_lists import club_of
from lettrine.lexicons.info import LexiconInfo
from lettrine.messages import rooms as asked
from lettrine.messages.bag import Commit, CommitDaily
from lettrine.messages.chosen_lexicon import chosen_lexicon
from lettrine.messages.clubs import CheckOrganiser
from lettrine.messages.dictionary import FindLexicon
from lettrine.messages.ids import checked_club_id
from lettrine.messages.listed_events import AnnounceRoom, check_start
from lettrine.messages.reviews import PrepareEngine
from lettrine.messages.room_views import RoomView
from lettrine.room_model.daily import daily_room, date_of, day_number, day_of
from lettrine.room_model.entries import joined_entry
from lettrine.room_model.history import RoomHistory, next_step
from lettrine.room_model.listing import room_listing
from lettrine.rules import bag
from lettrine.rules.board import PREMIUMS
from lettrine.rules.clock import DAY_MS
from lettrine.rules.duplicate.events import Entrant, RoomCreated, SheetRound
from lettrine.rules.duplicate.orders import Start
from lettrine.rules.tiles import TILE_SETS
from lettrine.streams.bus import PATIENCE_SECONDS, Bus


class Creation:
    def __init__(
        self, store: RoomStore, bus: Bus, commands: Commands, queries: Queries, open_rooms: OpenRooms
    ) -> None:
        self._store = store
        self._bus = bus
        self._commands = commands
        self._queries = queries
        self._open_rooms = open_rooms

    async def create(self, request: asked.CreateRoom, at: int) -> RoomView:
        check_start(request.terms.starts_at, at)
        history = await self._created(request, None, at)
        if history.room.setup.club:
            await self._bus.ask(AnnounceRoom(room_listing(history)), PATIENCE_SECONDS)
        return await self._queries.view(history, request.organiser, at)

    async def join(self, request: asked.JoinRoom, at: int) -> RoomView:
        return await self._queries.view(await self._joined(request, at), request.by, at)

    async def check_sheet(self, request: asked.CheckSheet, _at: int) -> asked.CleanSheet:
        terms, lexicon = request.terms, await self._lexicon(request.terms.lexicon, request.player)
        rounds = await _sheet_of(terms, lexicon)
        text = write_sheet(rounds, TILE_SETS[lexicon.language], terms.joker)
        return asked.CleanSheet(text, len(rounds), sum(each.top.score for each in rounds))

    async def play_daily(self, request: asked.PlayDaily, at: int) -> RoomView:
        """Each step is harmless to repeat, so a request that was cut short is mended by the next."""
        player, day = request.player, day_of(at)
        lexicon = (await self._bus.ask(FindLexicon(request.lexicon, player), PATIENCE_SECONDS)).name
        room, terms = daily_room(day, lexicon, player), asked.NewRoom(lexicon)
        history = await self._created(asked.CreateRoom(room, player, terms, True, None), day, at)
        if history.room.stage == "waiting":
            await self._joined(asked.JoinRoom(room, player, Entrant(player), None), at)
            history = await self._commands.obey(room, Start(player), at)
        return await self._queries.view(history, player, at)

    async def show_daily(self, request: asked.ShowDaily, at: int) -> asked.DailyGame:
        day, view = day_of(at) if request.day is None else day_number(request.day), None
        lexicon = (await self._bus.ask(FindLexicon(request.lexicon, request.viewer), PATIENCE_SECONDS)).name
        if request.viewer:
            with suppress(Refused):
                own = asked.ShowRoom(daily_room(day, lexicon, request.viewer), request.viewer)
                view = await self._queries.show(own, at)
        return asked.DailyGame(date_of(day), lexicon, (day + 1) * DAY_MS, view)

    async def _created(self, request: asked.CreateRoom, day: int | None, at: int) -> RoomHistory:
        if request.may_exist:
            with suppress(Refused):
                return await self._store.current(request.room)
        async with self._open_rooms.entering(request.organiser, request.room, request.most_open, at):
            return await self._store.create([next_step(None, await self._first_event(request, day), at)])

    async def _joined(self, request: asked.JoinRoom, at: int) -> RoomHistory:
        entrant = request.entrant

        async def attempt(history: RoomHistory) -> RoomHistory:
            await self._queries.check_open_to(history, request.by)
            read = await read_entry(self._store, history, entrant.player)
            entry = joined_entry(history.room, request.by, entrant, read.entry, read.counts, at)
            await put_entry(self._store, history, read, entry)
            return history

        def has_played(history: RoomHistory) -> bool:
            return history.room.stage == "over" and request.by == entrant.player in history.room.totals

        listing: AbstractAsyncContextManager[None] = nullcontext()
        if not entrant.paper:
            listing = self._open_rooms.entering(entrant.player, request.room, request.most_open, at)
        async with listing:
            return await self._store.change(request.room, attempt, has_played)

    async def _first_event(self, request: asked.CreateRoom, day: int | None) -> RoomCreated:
        terms, club = request.terms, None
        if terms.club is not None:
            club = await self._bus.ask(
                CheckOrganiser(checked_club_id(terms.club), request.organiser), PATIENCE_SECONDS
            )
        members_only = club is not None and club.private
        if terms.sheet is not None and terms.seed is not None:
            raise Refused("invalid_request", "A sheet has its own racks, so it takes no `seed`.")
        name = club.lexicon if club and terms.lexicon is None else terms.lexicon
        lexicon = await self._lexicon(name, request.organiser)
        sheet = await _sheet_of(terms, lexicon)
        # Cancelled, since nothing hangs on the answer.
        self._bus.ask(PrepareEngine(lexicon.sha256, lexicon.language)).cancel()
        commit = (
            Commit(request.room, terms.seed) if day is None else CommitDaily(request.room, day, lexicon.name)
        )
        return RoomCreated(
            room=request.room,
            organiser=request.organiser,
            lexicon=lexicon.name,
            lexicon_sha256=lexicon.sha256,
            language=lexicon.language,
            tiles=TILE_SETS[lexicon.language],
            board=PREMIUMS,
            bag=bag.ALGORITHM,
            commitment=await self._bus.ask(commit, PATIENCE_SECONDS),
            seeded=terms.seed is not None,
            variant=terms.variant,
            joker=terms.joker,
            topping=terms.topping,
            checked=terms.checked,
            seconds=terms.seconds,
            pause_seconds=terms.pause_seconds,
            private=terms.private or members_only or club_of(lexicon.name) is not None,
            day=day,
            sheet=sheet,
            club=terms.club,
            members_only=members_only,
            starts_at=terms.starts_at,
        )

    async def _lexicon(self, name: str | None, player: str | None) -> LexiconInfo:
        return await chosen_lexicon(self._bus, "fr" if name is None else name, player, PATIENCE_SECONDS)


async def _sheet_of(terms: asked.NewRoom, lexicon: LexiconInfo) -> tuple[SheetRound, ...]:
    if terms.sheet is None:
        return ()
    try:
        return await asyncio.to_thread(read_sheet, terms.sheet, lexicon.language, terms.variant, terms.joker)
    except Unreadable as error:
        raise Refused("invalid_request", str(error)) from None
