"""The game service's requests."""

import asyncio
from contextlib import suppress
from types import NoneType

from lettrine.formats.log import Line
from lettrine.game import upkeep
from lettrine.game.consult import PATIENCE_SECONDS
from lettrine.game.games import Games
from lettrine.game.history import History, rebuilt, steps
from lettrine.game.sight import seen, view_of
from lettrine.game.store import release
from lettrine.lexicons.info import LexiconInfo
from lettrine.messages.requests import (
    Act,
    Backlog,
    Commit,
    CreateGame,
    FindLexicon,
    GameRequest,
    ListEvents,
    Ping,
    Release,
    ShowGame,
    ShowLog,
)
from lettrine.messages.views import View
from lettrine.rules import bag
from lettrine.rules.board import PREMIUMS
from lettrine.rules.events import GameAborted, GameCreated, GameEnded
from lettrine.rules.refusal import Refused
from lettrine.rules.tiles import TILE_SETS
from lettrine.runtime.process import Process
from lettrine.streams import keys
from lettrine.streams.bus import Bus
from lettrine.streams.client import Script

PING_SECONDS = 1

# Redis refuses a script with this header whenever it would refuse an append.
_WRITABLE = Script("#!lua\nreturn 1")


async def serve(process: Process) -> None:
    games = Games(process.store, process.bus)

    async def answer(request: GameRequest, at: int) -> object:
        match request:
            case Act():
                history = await games.carry_out(request.game, request.command, at)
                return view_of(history, request.command.player) if request.show else None
            case CreateGame():
                return view_of(await _create(process.bus, games, request, at), request.creator)
            case ShowGame():
                return await _show(games, request)
            case ListEvents():
                return await _backlog(games, request)
            case ShowLog():
                return await _log(games, request.game)
            case Release():
                await release(process.store, request.game, request.head)
                return None
            case Ping():
                await _ping(process)
                return None

    process.keep_running(upkeep.warn_unless_durable(process.store))
    process.keep_running(upkeep.meet_deadlines(process.store, process.bus, games))
    process.keep_running(upkeep.trim_feeds(process.store))
    await process.respond(GameRequest, answer)


async def _create(bus: Bus, games: Games, request: CreateGame, at: int) -> History:
    if request.may_exist:
        with suppress(Refused):
            return await games.current(request.game)
    return await games.create(await _created(bus, request), at)


async def _created(bus: Bus, request: CreateGame) -> GameCreated:
    try:
        lexicon = await bus.ask("dictionary", FindLexicon(request.lexicon), LexiconInfo, PATIENCE_SECONDS)
    except Refused as unknown:
        raise Refused("invalid_request", unknown.detail) from None
    return GameCreated(
        game=request.game,
        creator=request.creator,
        seats=request.seats,
        rules=request.rules,
        lexicon=lexicon.name,
        lexicon_sha256=lexicon.sha256,
        language=lexicon.language,
        tiles=TILE_SETS[lexicon.language],
        board=PREMIUMS,
        bag=bag.ALGORITHM,
        commitment=await bus.ask("bag", Commit(request.game, request.chosen_seed), str, PATIENCE_SECONDS),
        seeded=request.chosen_seed is not None,
    )


async def _show(games: Games, request: ShowGame) -> View:
    if request.version is None:
        return view_of(await games.current(request.game), request.viewer)
    lines = await games.lines(request.game)
    if not 1 <= request.version <= len(lines):
        raise Refused("not_found", f"This game's versions go from 1 to {len(lines)}.")
    return view_of(rebuilt(lines[: request.version]), request.viewer, open_racks=_is_over(lines))


async def _backlog(games: Games, request: ListEvents) -> Backlog:
    if request.after and (now := await games.current(request.game)).version == request.after:
        return Backlog(now.hash, [])
    lines = await games.lines(request.game)
    base = lines[request.after - 1].hash if 1 <= request.after <= len(lines) else None
    new = list(steps(lines))[request.after :] if request.after < len(lines) else []
    return Backlog(base, [seen(line, game, game.seat_of(request.viewer)) for line, game in new])


async def _log(games: Games, game: str) -> list[str]:
    lines = await games.lines(game)
    if not _is_over(lines):
        raise Refused("game_in_progress", "The record shows every rack, so it opens when the game is over.")
    return [line.text.decode() for line in lines]


def _is_over(lines: list[Line]) -> bool:
    return isinstance(lines[-1].event, GameEnded | GameAborted)


async def _ping(process: Process) -> None:
    """Return only if a turn could be taken now."""
    await asyncio.gather(
        process.store.run(_WRITABLE, [keys.feed(0)]),
        *[
            process.bus.ask(service, Ping(), NoneType, PING_SECONDS)
            for service in ("dictionary", "scoring", "bag")
        ],
    )
