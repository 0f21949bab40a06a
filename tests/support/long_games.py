"""The longest games that the rules allow, put in a server's Redis as a restore would put them."""

import asyncio

import uvloop

from lettrine.eventstore.backup import SavedStream, restore_stream
from lettrine.game_model.kind import GAME
from lettrine.messages.ids import new_id
from lettrine.rules.presets import Rules
from lettrine.streams.client import Client
from tests.support.histories import steps_of
from tests.support.logs import real_table
from tests.support.words import generator

RULES = Rules(idle_rounds=20)


def long_game(server, players, turns):
    """Return the id of a game in play, with nearly all the skips that it may have between its short moves."""
    table = real_table(rules=RULES, seats=len(players), game=new_id(), creator=players[0].id)
    table.now = table.times[0] = server.redis().time()[0] * 1000
    table.start(players=[player.id for player in players])
    while table.game.turn < turns:
        if table.game.seats[table.game.to_move].idle < RULES.idle_rounds - 2:
            table.skip()
        else:
            plays = generator("en", 5).moves(table.game.board, table.racks[table.game.to_move])
            table.lay(min(plays, key=lambda play: len(play.tiles)).tiles) if plays else table.skip()
    assert not table.game.over
    saved = SavedStream(
        table.game.setup.game, table.seed, [line.text.decode() for line, _ in steps_of(table)]
    )

    async def restore():
        store = Client(server.settings["LETTRINE_REDIS_URL"])
        writing = asyncio.create_task(store.write())
        assert await restore_stream(GAME, store, saved)
        writing.cancel()

    uvloop.run(restore())
    return saved.id
