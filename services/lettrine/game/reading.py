"""The requests that change nothing."""

import asyncio

from lettrine.formats.log import Line
from lettrine.game.games import Games
from lettrine.game.history import History, rebuilt, steps
from lettrine.game.sight import seen, view_of
from lettrine.messages.requests import Backlog, ListEvents, ShowGame
from lettrine.messages.views import View
from lettrine.rules.events import GameAborted, GameEnded
from lettrine.rules.refusal import Refused


async def show(games: Games, request: ShowGame, at: int) -> View:
    if request.version is None:
        return await _as_of(games, await games.current(request.game), request.viewer, at)
    lines = await games.lines(request.game)
    if not 1 <= request.version <= len(lines):
        raise Refused("not_found", f"This game's versions go from 1 to {len(lines)}.")
    return view_of(rebuilt(lines[: request.version]), request.viewer, open_racks=_is_over(lines))


async def show_open(games: Games, ids: list[str], viewer: str | None, at: int) -> list[View]:
    """Leave out the games that are over. The archive is never asked, so this works without it."""
    found = await asyncio.gather(*map(games.in_redis, ids))
    return [
        await _as_of(games, history, viewer, at) for history in found if history and not history.game.over
    ]


async def backlog(games: Games, request: ListEvents) -> Backlog:
    if request.after and (now := await games.current(request.game)).version == request.after:
        return Backlog(now.hash, [])
    lines = await games.lines(request.game)
    base = lines[request.after - 1].hash if 1 <= request.after <= len(lines) else None
    new = list(steps(lines))[request.after :]
    return Backlog(base, [seen(line, game, game.seat_of(request.viewer)) for line, game in new])


async def log(games: Games, game: str) -> list[str]:
    lines = await games.lasting_lines(game)
    if not _is_over(lines):
        raise Refused("game_in_progress", "The record shows every rack, so it opens when the game is over.")
    return [line.text.decode() for line in lines]


def _is_over(lines: list[Line]) -> bool:
    return isinstance(lines[-1].event, GameEnded | GameAborted)


async def _as_of(games: Games, history: History, viewer: str | None, at: int) -> View:
    now = max(at, history.at)
    return view_of(history, viewer, now=now, uncredited=await games.uncredited(history, now))
