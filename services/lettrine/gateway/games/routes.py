"""Creating, joining, playing and showing games."""

import time
from typing import Annotated

from litestar import Response, get, post
from litestar.params import FromPath, HeaderParameter, JSONBody, QueryParameter
from msgspec import Struct

from lettrine.gateway.accounts import guards
from lettrine.gateway.chat.announcements import CallOffOffered, announce
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.games.limits import GAMES
from lettrine.gateway.games.opening import count_new_game, id_for_repeatable, most_open, open_game
from lettrine.gateway.games.turns import SentTurn, command_for
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages.game import (
    Act,
    AskToCallOff,
    CreateGameByLink,
    JoinGame,
    ListOpenGames,
    ListWatchable,
    NewGame,
    ShowCallOffOffer,
    ShowGame,
)
from lettrine.messages.ids import checked_game_id, new_id
from lettrine.messages.views import View
from lettrine.request import Request
from lettrine.rules.commands import Abort, Forfeit, Join
from lettrine.rules.events import Nonce
from lettrine.streams.envelopes import encode

WATCHABLE = 20
MAX_VERSION = 2**31

IdempotencyKey = Annotated[
    str | None,
    HeaderParameter(
        name="Idempotency-Key", max_length=200, description="With one, a repeat makes no second game."
    ),
]


class Joining(Struct, frozen=True):
    """Make the nonce at random, after saving the game's commitment."""

    nonce: Nonce | None = None


class Games(Struct, frozen=True):
    games: list[View]


@post("/games", guards=[guards.player], responses=problems(413))
async def create_game(request: Call[str], data: JSONBody[NewGame], key: IdempotencyKey = None) -> View:
    """Create a game. Its creator is not seated yet."""
    gateway = gateway_of(request)
    await gateway.rates.spend(GAMES, request.user)
    await count_new_game(request, with_bots=bool(data.bots))
    # The body counts, or a second request could take over the seed that the first one chose.
    game, repeated = await id_for_repeatable(request, encode((key, data))) if key else (new_id(), False)
    return await open_game(request, CreateGameByLink(game, request.user, data, repeated, most_open(gateway)))


@post("/games/{id:str}/join", status_code=200, guards=[guards.player], responses=problems(404, 409, 413))
async def join_game(
    request: Call[str], id: FromPath[str], data: JSONBody[Joining | None] = None
) -> Response[View]:
    """Take a seat. Repeating it is harmless, and the last join starts the game."""
    join = Join(request.user, (data and data.nonce) or "")
    view = await open_game(request, JoinGame(checked_game_id(id), join, most_open(gateway_of(request))))
    return Response(view, cookies=guards.cookies_for(request, guards.token_of(request)))


@post("/games/{id:str}/abort", status_code=200, guards=[guards.player], responses=problems(404, 409))
async def abort_game(request: Call[str], id: FromPath[str]) -> View:
    """Call off a game that has not started, as its creator or one of its players."""
    return await ask_view(request, Act(checked_game_id(id), Abort(request.user, "cancelled")))


@post("/games/{id:str}/call-off", status_code=200, guards=[guards.player], responses=problems(404, 409))
async def call_off_game(request: Call[str], id: FromPath[str]) -> View:
    """Offer to end a game in play with no result, or agree to. It ends once every person has asked."""
    bus, view = (
        gateway_of(request).bus,
        await ask_view(request, AskToCallOff(checked_game_id(id), request.user)),
    )
    if offer := await bus.ask(ShowCallOffOffer(id)):
        announce(bus, CallOffOffered(id, offer, [player.id for player in view.players]))
    return view


@post(
    "/games/{id:str}/turns", status_code=200, guards=[guards.player], responses=problems(404, 409, 413, 422)
)
async def take_turn(request: Call[str], id: FromPath[str], data: JSONBody[SentTurn]) -> View:
    """Take a turn. It is answered once it is on disk, and sending it again changes nothing."""
    asked = time.monotonic()
    view = await ask_view(request, Act(checked_game_id(id), command_for(request.user, data)))
    gateway_of(request).bus.counters.time("turn_seconds", time.monotonic() - asked)
    return view


@post("/games/{id:str}/claim", status_code=200, guards=[guards.player], responses=problems(404, 409))
async def claim_game(request: Call[str], id: FromPath[str]) -> View:
    """In a game with no clock, put out a player who has been on turn for three days."""
    return await ask_view(request, Act(checked_game_id(id), Forfeit(request.user, "abandoned")))


@get("/games/{id:str}", guards=[guards.anyone], responses=problems(404))
async def show_game(
    request: Call[str | None],
    id: FromPath[str],
    version: Annotated[int | None, QueryParameter(ge=1, le=MAX_VERSION)] = None,
) -> View:
    """Show the game as the caller may see it: now, or as of the event `version`."""
    return await ask_view(request, ShowGame(checked_game_id(id), request.user, version))


@get("/me/games", guards=[guards.player], responses=problems())
async def list_my_games(request: Call[str]) -> Games:
    """List the caller's games under way and invitations, those that wait for them first."""
    gateway = gateway_of(request)
    return Games(await gateway.identities.named_views(await gateway.bus.ask(ListOpenGames(request.user))))


@get("/games", guards=[guards.anyone], responses=problems())
async def list_games(request: Call[str | None]) -> Games:
    """List the newest public games in play, as a spectator sees them."""
    gateway = gateway_of(request)
    return Games(await gateway.identities.named_views(await gateway.bus.ask(ListWatchable(WATCHABLE))))


async def ask_view(connection: Connection, request: Request[View]) -> View:
    gateway = gateway_of(connection)
    return await gateway.identities.named_view(await gateway.bus.ask(request))


ROUTES = (
    *(create_game, join_game, abort_game, call_off_game, take_turn, claim_game),
    *(show_game, list_my_games, list_games),
)
