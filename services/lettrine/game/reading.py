"""The requests that change nothing."""

import asyncio
from contextlib import suppress

from lettrine.formats.log import Line
from lettrine.game.games import Games
from lettrine.game.history import rebuilt, steps
from lettrine.game.sight import seen, view_of
from lettrine.messages.requests import Backlog, ListEvents, ShowGame
from lettrine.messages.views import View
from lettrine.rules.events import GameAborted, GameEnded
from lettrine.rules.refusal import Refused


async def show(games: Games, request: ShowGame, at: int) -> View:
    if request.version is None:
        history = await games.current(request.game)
        now = max(at, history.at)
        return view_of(history, request.viewer, now=now, uncredited=await games.uncredited(history, now))
    lines = await games.lines(request.game)
    if not 1 <= request.version <= len(lines):
        raise Refused("not_found", f"This game's versions go from 1 to {len(lines)}.")
    return view_of(rebuilt(lines[: request.version]), request.viewer, open_racks=_is_over(lines))


async def show_all(games: Games, ids: list[str], viewer: str | None, at: int) -> list[View]:
    """Leave out the games that do not exist."""

    async def one(game: str) -> View | None:
        with suppress(Refused):
            return await show(games, ShowGame(game, viewer), at)
        return None

    return [view for view in await asyncio.gather(*map(one, ids)) if view]


async def backlog(games: Games, request: ListEvents) -> Backlog:
    if request.after and (now := await games.current(request.game)).version == request.after:
        return Backlog(now.hash, [])
    lines = await games.lines(request.game)
    base = lines[request.after - 1].hash if 1 <= request.after <= len(lines) else None
    new = list(steps(lines))[request.after :]
    return Backlog(base, [seen(line, game, game.seat_of(request.viewer)) for line, game in new])


async def log(games: Games, game: str) -> list[str]:
    lines = await games.lines(game)
    if not _is_over(lines):
        raise Refused("game_in_progress", "The record shows every rack, so it opens when the game is over.")
    return [line.text.decode() for line in lines]


def _is_over(lines: list[Line]) -> bool:
    return isinstance(lines[-1].event, GameEnded | GameAborted)
