"""Proposing a house word, or agreeing to one."""

from typing import Annotated

from litestar import post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from lettrine.gateway.accounts import guards
from lettrine.gateway.chat.announcements import WordProposed, announce
from lettrine.gateway.chat.routes import check_may_write
from lettrine.gateway.context import gateway_of
from lettrine.gateway.games.limits import HOUSE_WORDS
from lettrine.gateway.games.routes import ask_view
from lettrine.gateway.games.turns import on_tiles
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages.game import ListProposedWords, ProposeWord, ShowGame
from lettrine.messages.ids import checked_game_id
from lettrine.messages.views import View


class HouseWord(Struct, frozen=True):
    word: Annotated[str, Meta(description="2 to 15 letters. Case and accents do not count.")]


@post("/games/{id:str}/words", status_code=200, guards=[guards.player], responses=problems(404, 409, 413))
async def propose_word(request: Call[str], id: FromPath[str], data: JSONBody[HouseWord]) -> View:
    """Propose a word for this unrated game, or agree to it. It is valid once every person has sent it."""
    gateway, word = gateway_of(request), on_tiles(data.word)
    await gateway.rates.spend(HOUSE_WORDS, request.user)
    before = await gateway.bus.ask(ShowGame(checked_game_id(id), request.user))
    if before.seat is not None:
        # The others are shown the word, so it would be a way round a block or a mute.
        await check_may_write(gateway, before, request.user)
    view = await ask_view(request, ProposeWord(id, request.user, word))
    for proposed in await gateway.bus.ask(ListProposedWords(id)):
        if proposed.word == word:
            announce(gateway.bus, WordProposed(id, proposed, [player.id for player in view.players]))
    return view


ROUTES = (propose_word,)
