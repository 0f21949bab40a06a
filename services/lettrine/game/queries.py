"""The requests that read one game, or the games to watch, and change nothing."""

import asyncio
from collections.abc import Iterable

from lettrine.errors import Refused
from lettrine.eventstore.pacing import PAGE_LINES
from lettrine.game.commands import GameStore
from lettrine.game_model.awaiting import wait_for
from lettrine.game_model.deadlines import deadline_of, due_at, uncredited_ms
from lettrine.game_model.history import GameHistory
from lettrine.game_model.views import seat_view_of, served, view_of
from lettrine.messages import game as asked
from lettrine.messages.bots import level_of
from lettrine.messages.notifications import ShowWait, Wait
from lettrine.messages.views import SeatView, View
from lettrine.streams import keys


class Queries:
    def __init__(self, store: GameStore) -> None:
        self._store = store

    async def show(self, request: asked.ShowGame, at: int) -> View:
        if request.version is None:
            return await self.view(await self._store.current(request.game), request.viewer, at)
        steps = await self._store.replays.steps(request.game)
        if not 1 <= request.version <= len(steps):
            raise Refused("not_found", f"This game's versions go from 1 to {len(steps)}.")
        return view_of(steps[request.version - 1][1], request.viewer, open_racks=steps[-1][1].game.over)

    async def show_if_over(self, request: asked.ShowGameIfOver, _at: int) -> View:
        history = await self._store.current(request.game)
        if not history.game.over:
            raise _still_secret()
        return view_of(history, None)

    async def show_ending(self, request: asked.ShowEnding, _at: int) -> asked.Ending | None:
        history = await self._store.current(request.game)
        if not (game := history.game).over:
            return None
        await self._store.confirm_end(history)
        joined, scores = zip(*[(seat.nonce is not None, seat.score) for seat in game.seats], strict=True)
        setup = game.setup
        return asked.Ending(
            setup.tournament, setup.pairing, history.at, joined, game.first, scores, game.result
        )

    async def show_seat(self, request: asked.ShowSeat, at: int) -> SeatView:
        history = await self._store.current(request.game)
        return seat_view_of(history, await self.view(history, request.player, at))

    async def show_bot_seat(self, request: asked.ShowBotSeat, at: int) -> SeatView | None:
        history = await self._store.in_redis(request.game)
        if history is None or history.game.over or not history.game.seats:
            return None
        player = history.game.seats[history.game.to_move or 0].player
        return seat_view_of(history, await self.view(history, player, at)) if level_of(player) else None

    async def list_events(self, request: asked.ListEvents, _at: int) -> asked.GameBacklog:
        after, viewer = request.after, request.viewer
        if after and (now := await self._store.current(request.game)).version == after:
            return asked.GameBacklog(now.hash, [], False, now.game.seat_of(viewer))
        steps = await self._store.replays.steps(request.game)
        return asked.GameBacklog(
            base=steps[after - 1][0].hash if 1 <= after <= len(steps) else None,
            events=[served(line, each.game, viewer) for line, each in steps[after : after + PAGE_LINES]],
            more=len(steps) > after + PAGE_LINES,
            seat=steps[-1][1].game.seat_of(viewer),
        )

    async def show_log(self, request: asked.ShowLog, _at: int) -> list[str]:
        texts = await self._store.final_log(request.game)
        if texts is None:
            raise _still_secret()
        return [text.decode() for text in texts]

    async def list_watchable(self, request: asked.ListWatchable, at: int) -> list[View]:
        return await self.open_views(await self._store.redis.listed(keys.watchable, request.count), None, at)

    async def list_unfinished(self, request: asked.ListUnfinished, at: int) -> list[View]:
        games = await self._store.redis.by_deadline(request.after + request.limit)
        return await self.open_views(games[request.after :], None, at)

    async def show_wait(self, request: ShowWait, at: int) -> Wait | None:
        if (history := await self._store.in_redis(request.game)) is None:
            return None
        now = max(at, history.at)
        due = due_at(history, now, await self._store.outages.up_to(history.stream, now))
        return wait_for(history.game, request.player, (due or 0) - (deadline_of(history) or 0))

    async def open_views(self, games: Iterable[str], viewer: str | None, at: int) -> list[View]:
        """Leave out the games that have just ended. The archive is never asked, so this works without it."""
        found = await asyncio.gather(*map(self._store.in_redis, games))
        return [
            await self.view(history, viewer, at) for history in found if history and not history.game.over
        ]

    async def view(self, history: GameHistory, viewer: str | None, at: int) -> View:
        now = max(at, history.at)
        outages = await self._store.outages.up_to(history.stream, now) if history.game.flag_at else ()
        return view_of(history, viewer, now=now, uncredited=uncredited_ms(history, now, outages))


def _still_secret() -> Refused:
    return Refused("game_in_progress", "The record shows every rack, so it opens when the game is over.")
