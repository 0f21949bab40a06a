"""Creating, joining, playing and reading games."""

import time
from typing import Annotated

from litestar import Response, get, post
from litestar.params import FromPath, HeaderParameter, JSONBody, QueryParameter
from msgspec import Meta, Struct
from msgspec.structs import replace

from lettrine.gateway import guards
from lettrine.gateway.bodies import Call
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.limits import BOT_GAMES, DAILY_GAMES, GAMES
from lettrine.gateway.problems import problems
from lettrine.gateway.turns import SentTurn, command_for
from lettrine.messages.bots import Level, bot_ids
from lettrine.messages.ids import checked_game_id, new_id
from lettrine.messages.requests import Act, Backlog, CreateGame, ListEvents, ShowGame
from lettrine.messages.views import SeenEvent, View
from lettrine.rules.clock import Clock
from lettrine.rules.commands import Abort, Forfeit, Join
from lettrine.rules.events import Nonce, Seats
from lettrine.rules.presets import Preset, Rules, rules_of
from lettrine.rules.refusal import Refused
from lettrine.streams.envelopes import encode

MAX_VERSION = 2**31

IdempotencyKey = Annotated[
    str | None,
    HeaderParameter(
        name="Idempotency-Key", max_length=200, description="With one, a repeat makes no second game."
    ),
]


class NewGame(Struct, frozen=True, forbid_unknown_fields=True):
    """`seed` chooses the deal, to practise or to test: the same text and turns give the same game."""

    lexicon: Annotated[str, Meta(max_length=100)] = "en"
    rules: Preset | Rules = "classic"
    seats: Seats | None = None
    seed: Annotated[str, Meta(max_length=1000)] | None = None
    clock: Clock | None = None
    bots: Annotated[list[Level], Meta(max_length=3)] | None = None
    private: bool = False


class Joining(Struct, frozen=True):
    """Make the nonce at random, after saving the game's commitment."""

    nonce: Nonce | None = None


class Events(Struct, frozen=True):
    events: list[SeenEvent]


@post("/games", guards=[guards.player], responses=problems(413))
async def create_game(request: Call[str], data: JSONBody[NewGame], key: IdempotencyKey = None) -> View:
    """Create a game. Its creator is not seated yet."""
    gateway = gateway_of(request)
    await gateway.limits.spend(GAMES, request.user)
    # The body counts, or a second request could take over the seed that the first one chose.
    game, repeated = (
        await gateway.open_games.id_for(request.user, encode((key, data))) if key else (new_id(), False)
    )
    bots = bot_ids(data.bots or ())
    seats = data.seats or max(2, len(bots) + 1)
    if len(bots) >= seats:
        raise Refused("invalid_request", "Leave a seat for a player: there are as many `bots` as `seats`.")
    asked = CreateGame(game, request.user, data.lexicon, rules_of(data.rules), seats, data.seed, repeated)
    return await open_game(request, replace(asked, clock=data.clock, private=data.private, bots=bots))


@post("/games/{id:str}/join", status_code=200, guards=[guards.player], responses=problems(404, 409, 413))
async def join_game(
    request: Call[str], id: FromPath[str], data: JSONBody[Joining | None] = None
) -> Response[View]:
    """Take a seat. Repeating it is harmless, and the last join starts the game."""
    join = Join(request.user, (data and data.nonce) or "")
    view = await open_game(request, Act(checked_game_id(id), join, True))
    return Response(view, cookies=guards.cookies_for(request, guards.token_of(request)))


@post("/games/{id:str}/abort", status_code=200, guards=[guards.player], responses=problems(404, 409))
async def abort_game(request: Call[str], id: FromPath[str]) -> View:
    """Call off a game that has not started, as its creator or one of its players."""
    return await ask_view(request, Act(checked_game_id(id), Abort(request.user, "cancelled"), True))


@post(
    "/games/{id:str}/turns", status_code=200, guards=[guards.player], responses=problems(404, 409, 413, 422)
)
async def take_turn(request: Call[str], id: FromPath[str], data: JSONBody[SentTurn]) -> View:
    """Take a turn. It is answered once it is on disk, and sending it again changes nothing."""
    asked = time.monotonic()
    view = await ask_view(request, Act(checked_game_id(id), command_for(request.user, data), True))
    gateway_of(request).bus.tally.time("turn_seconds", time.monotonic() - asked)
    return view


@post("/games/{id:str}/claim", status_code=200, guards=[guards.player], responses=problems(404, 409))
async def claim_game(request: Call[str], id: FromPath[str]) -> View:
    """In a game with no clock, put out a player who has been on turn for three days."""
    return await ask_view(request, Act(checked_game_id(id), Forfeit(request.user, "abandoned"), True))


@get("/games/{id:str}", guards=[guards.anyone], responses=problems(404))
async def show_game(
    request: Call[str | None],
    id: FromPath[str],
    version: Annotated[int | None, QueryParameter(ge=1, le=MAX_VERSION)] = None,
) -> View:
    """Show the game as the caller may see it: now, or as of the event `version`."""
    return await ask_view(request, ShowGame(checked_game_id(id), request.user, version))


@get("/games/{id:str}/events", guards=[guards.anyone], responses=problems(404))
async def list_events(
    request: Call[str | None],
    id: FromPath[str],
    after: Annotated[int, QueryParameter(ge=0, le=MAX_VERSION)] = 0,
) -> Events:
    """List the events after version `after`, as the caller may see them."""
    gateway = gateway_of(request)
    backlog = await gateway.bus.ask("game", ListEvents(checked_game_id(id), request.user, after), Backlog)
    return Events(await gateway.identities.named_events(backlog.events))


async def ask_view(connection: Connection, request: CreateGame | Act | ShowGame) -> View:
    gateway = gateway_of(connection)
    return await gateway.identities.named_view(await gateway.bus.ask("game", request, View))


async def open_game(call: Call[str], request: CreateGame | Act) -> View:
    """Ask for what gives the caller one more game under way."""
    gateway = gateway_of(call)
    if isinstance(request, CreateGame):
        await gateway.limits.spend(DAILY_GAMES, guards.address_of(call))
        if request.bots:
            await gateway.limits.spend(BOT_GAMES, call.user)
    await gateway.open_games.check_room(call.user, request.game)
    # First, since a request that goes unanswered may still be carried out.
    gateway.open_games.add(call.user, request.game)
    try:
        view = await ask_view(call, request)
    except Refused:
        gateway.open_games.forget(call.user, request.game)
        raise
    gateway.identities.renew(call.user, guards.token_of(call))
    return view
