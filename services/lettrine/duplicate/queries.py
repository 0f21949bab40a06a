"""The requests that read one room, and change nothing."""

import asyncio
from contextlib import suppress

from msgspec.structs import asdict

from lettrine.duplicate.rooms import RoomStore, read_entries, read_entry
from lettrine.errors import Refused
from lettrine.eventstore.backlog import Backlog
from lettrine.formats.duplicate_sheet.write import sheet_rounds, write_sheet
from lettrine.messages import rooms as asked
from lettrine.messages.chosen_lexicon import check_lexicon_access
from lettrine.messages.club_access import check_club_access
from lettrine.messages.room_views import PaperPlayer, RoomCounts, RoomStandings, RoomView, RoundView
from lettrine.room_model import results
from lettrine.room_model.daily import daily_room, is_secret_from
from lettrine.room_model.deadlines import uncredited_ms
from lettrine.room_model.entries import unnamed_entrants
from lettrine.room_model.history import RoomHistory
from lettrine.room_model.views import backlog_of, view_of
from lettrine.rules.duplicate.decide import check_organiser
from lettrine.rules.duplicate.room import Room
from lettrine.rules.duplicate.standings import Placing
from lettrine.streams.bus import Bus


class Queries:
    def __init__(self, store: RoomStore, bus: Bus) -> None:
        self._store = store
        self._bus = bus

    async def check_open_to(self, history: RoomHistory, viewer: str | None) -> None:
        """Refuse a viewer from outside the private club that the room is for, or whose list it uses.

        Its players stay in.
        """
        setup = history.room.setup
        if viewer != setup.organiser and viewer not in history.room.totals:
            await check_club_access(self._bus, setup.club, setup.members_only, viewer)
            await check_lexicon_access(self._bus, setup.lexicon, viewer)

    async def show(self, request: asked.ShowRoom, at: int) -> RoomView:
        history = await self._store.current(request.room)
        await self.check_open_to(history, request.viewer)
        return await self.view(history, request.viewer, at)

    async def view(self, history: RoomHistory, viewer: str | None, at: int) -> RoomView:
        now, read = max(at, history.at), await read_entry(self._store, history, viewer)
        outages = (
            await self._store.outages.up_to(history.stream, now) if history.room.is_clock_running else ()
        )
        return view_of(
            history,
            viewer,
            read.entry,
            read.counts,
            now=now,
            uncredited=uncredited_ms(history, now, outages),
            secret=await self._is_secret(history.room, viewer, at),
        )

    async def list_unfinished(self, request: asked.ListUnfinishedRooms, at: int) -> list[RoomView]:
        rooms = await self._store.redis.by_deadline(request.after + request.limit)
        found = await asyncio.gather(*map(self._store.in_redis, rooms[request.after :]))
        return await asyncio.gather(*[self.view(history, None, at) for history in found if history])

    async def count(self, request: asked.CountRoom, at: int) -> RoomCounts:
        view = await self.view(await self._store.current(request.room), None, at)
        return RoomCounts(view.status, view.round, view.players, view.answered)

    async def show_round(self, request: asked.ShowRound, at: int) -> RoundView:
        history = await self._readable(request.room, request.viewer, at)
        room, viewer = history.room, request.viewer
        if request.round > len(room.rounds):
            if room.stage == "over":
                raise Refused("not_found", f"This room has ended, with no round {request.round}.")
            raise Refused("game_in_progress", "A round's result is shown once it has closed.")
        closed, language = room.rounds[request.round - 1], room.setup.language
        mine = results.own_result(closed, viewer, language)
        if viewer and not mine and (await self.view(history, viewer, at)).joined:
            mine = results.missed_result(closed, viewer, language)
        return RoundView(**asdict(results.round_result(closed, language)), mine=mine)

    async def list_standings(self, request: asked.ListStandings, at: int) -> RoomStandings:
        placings = await self._placings(await self._readable(request.room, request.viewer, at))
        end = request.after + request.limit
        page = [results.standing_of(each) for each in placings[request.after : end]]
        return RoomStandings(page, end if end < len(placings) else None)

    async def show_results(self, request: asked.ShowRoomResults, at: int) -> asked.RoomResults:
        history = await self._readable(request.room, request.viewer, at)
        return results.results_of(history.room, await self._placings(history))

    async def list_paper_players(self, request: asked.ListPaperPlayers, _at: int) -> list[PaperPlayer]:
        room = (await self._store.current(request.room)).room
        check_organiser(room, request.viewer)
        entries = (await read_entries(self._store, request.room)).values()
        return [
            PaperPlayer(entry.entrant.player, "", entry.answer_to(room.position.round))
            for entry in sorted(entries, key=lambda entry: entry.joined_at)
            if entry.entrant.paper
        ]

    async def list_events(self, request: asked.ListRoomEvents, at: int) -> Backlog:
        return backlog_of(
            await self._readable(request.room, request.viewer, at), request.viewer, request.after
        )

    async def show_finished(self, request: asked.ShowFinishedRoom, at: int) -> asked.FinishedRoom:
        history = await self._readable(request.room, request.viewer, at)
        room, setup = history.room, history.room.setup
        if room.stage != "over":
            raise _still_secret()
        sheet = write_sheet(sheet_rounds(room), setup.tiles, setup.joker)
        return asked.FinishedRoom(history.hash, list(room.totals), sheet)

    async def show_log(self, request: asked.ShowRoomLog, _at: int) -> list[str]:
        texts = await self._store.final_log(request.room)
        if texts is None:
            raise _still_secret()
        return [text.decode() for text in texts]

    async def _placings(self, history: RoomHistory) -> list[Placing]:
        room = history.room
        players = 0 if room.stage == "over" else (await read_entry(self._store, history, None)).counts.players
        entries = await read_entries(self._store, history.stream) if players > len(room.totals) else {}
        return results.placings_of(room, unnamed_entrants(room, entries))

    async def _readable(self, room_id: str, viewer: str | None, at: int) -> RoomHistory:
        history = await self._store.current(room_id)
        await self.check_open_to(history, viewer)
        if await self._is_secret(history.room, viewer, at):
            raise Refused("forbidden", "Finish today's game to see this, or come back after midnight UTC.")
        return history

    async def _is_secret(self, room: Room, viewer: str | None, at: int) -> bool:
        if not is_secret_from(room, viewer, at):
            return False
        if viewer is not None and room.setup.day is not None:
            with suppress(Refused):
                own = await self._store.current(daily_room(room.setup.day, room.setup.lexicon, viewer))
                return own.room.stage != "over"
        return True


def _still_secret() -> Refused:
    return Refused("game_in_progress", "The record holds the tops and the seed, so it opens at the end.")
