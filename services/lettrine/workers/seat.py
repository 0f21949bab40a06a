"""A game as one seat sees it, asked for just as a person's page would."""

import asyncio

from msgspec import Struct

from lettrine.engine.position import Opponent, Position
from lettrine.messages.requests import Backlog, ListEvents, ShowGame
from lettrine.messages.views import SeenCreated, SeenMoved, SeenSkipped, SeenSwapped, View
from lettrine.streams.bus import Bus
from lettrine.workers.thinking import Lexicon


class Sight(Struct, frozen=True):
    view: View
    lexicon: Lexicon
    position: Position | None
    """None unless it is this seat's turn."""


async def look(bus: Bus, game: str, player: str) -> Sight:
    view, backlog = await asyncio.gather(
        bus.ask("game", ShowGame(game, player), View), bus.ask("game", ListEvents(game, player, 0), Backlog)
    )
    setup = backlog.events[0]
    assert isinstance(setup, SeenCreated)
    lexicon = Lexicon(setup.lexicon_sha256, setup.language)
    if view.seat is None or view.seat != view.to_move:
        return Sight(view, lexicon, None)
    idle = 0
    for event in backlog.events:
        if isinstance(event, SeenMoved):
            idle = 0
        elif isinstance(event, SeenSkipped | SeenSwapped) and event.seat == view.seat:
            idle += 1
    others = view.players[view.seat + 1 :] + view.players[: view.seat]
    position = Position(
        board=view.board,
        rack=view.rack or "",
        bag=view.bag,
        score=view.players[view.seat].score,
        opponents=tuple(Opponent(other.tiles, other.score) for other in others if not other.left),
        tiles=setup.tiles,
        premiums=setup.board,
        rules=view.rules,
        idle=idle,
    )
    return Sight(view, lexicon, position)
