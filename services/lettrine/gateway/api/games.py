"""Creating, joining, playing and reading games."""

from typing import Annotated

from litestar import get, post
from litestar.params import Parameter
from msgspec import Meta, Struct

from lettrine.gateway import guards
from lettrine.gateway.bodies import Call
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.limits import GAMES
from lettrine.gateway.problems import problems
from lettrine.gateway.turns import SentTurn, command_for
from lettrine.messages.ids import checked_game_id, derived_id, new_id
from lettrine.messages.requests import Act, Backlog, CreateGame, ListEvents, ShowGame
from lettrine.messages.views import SeenEvent, View
from lettrine.rules.commands import Abort, Join
from lettrine.rules.events import Nonce, Seats
from lettrine.rules.presets import PRESETS, Preset, Rules
from lettrine.rules.refusal import Refused

MAX_VERSION = 2**31

IdempotencyKey = Annotated[
    str | None,
    Parameter(
        header="Idempotency-Key", max_length=200, description="With one, a repeat makes no second game."
    ),
]


class NewGame(Struct, frozen=True, forbid_unknown_fields=True):
    """`seed` chooses the deal, to practise or to test: the same text and turns give the same game."""

    lexicon: Annotated[str, Meta(max_length=100)] = "en"
    rules: Preset | Rules = "classic"
    seats: Seats = 2
    seed: Annotated[str, Meta(max_length=1000)] | None = None
    clock: None = None
    bots: Annotated[list[str], Meta(max_length=0)] | None = None


class Joining(Struct, frozen=True):
    """Make the nonce at random, after saving the game's commitment."""

    nonce: Nonce | None = None


class Events(Struct, frozen=True):
    events: list[SeenEvent]


@post("/games", guards=[guards.player], responses=problems(413))
async def create_game(request: Call[str], data: NewGame, key: IdempotencyKey = None) -> View:
    """Create a game. Its creator is not seated yet."""
    gateway = gateway_of(request)
    game = derived_id("game", request.user, guards.token_of(request), key) if key else new_id()
    await gateway.limits.spend(GAMES, request.user)
    rules = PRESETS[data.rules] if isinstance(data.rules, str) else data.rules
    return await _open(
        request, CreateGame(game, request.user, data.lexicon, rules, data.seats, data.seed, bool(key))
    )


@post("/games/{id:str}/join", status_code=200, guards=[guards.player], responses=problems(404, 409, 413))
async def join_game(request: Call[str], id: str, data: Joining | None = None) -> View:
    """Take a seat. Repeating it is harmless, and the last join starts the game."""
    return await _open(
        request, Act(checked_game_id(id), Join(request.user, (data and data.nonce) or ""), True)
    )


@post("/games/{id:str}/abort", status_code=200, guards=[guards.player], responses=problems(404, 409))
async def abort_game(request: Call[str], id: str) -> View:
    """Call off a game that has not started, as its creator or one of its players."""
    return await ask_view(request, Act(checked_game_id(id), Abort(request.user, "cancelled"), True))


@post(
    "/games/{id:str}/turns", status_code=200, guards=[guards.player], responses=problems(404, 409, 413, 422)
)
async def take_turn(request: Call[str], id: str, data: SentTurn) -> View:
    """Take a turn. It is answered once it is on disk, and sending it again changes nothing."""
    return await ask_view(request, Act(checked_game_id(id), command_for(request.user, data), True))


@get("/games/{id:str}", guards=[guards.anyone], responses=problems(404))
async def show_game(
    request: Call[str | None], id: str, version: Annotated[int | None, Parameter(ge=1, le=MAX_VERSION)] = None
) -> View:
    """Show the game as the caller may see it: now, or as of the event `version`."""
    return await ask_view(request, ShowGame(checked_game_id(id), request.user, version))


@get("/games/{id:str}/events", guards=[guards.anyone], responses=problems(404))
async def list_events(
    request: Call[str | None], id: str, after: Annotated[int, Parameter(ge=0, le=MAX_VERSION)] = 0
) -> Events:
    """List the events after version `after`, as the caller may see them."""
    gateway = gateway_of(request)
    backlog = await gateway.bus.ask("game", ListEvents(checked_game_id(id), request.user, after), Backlog)
    return Events(await gateway.identities.named_events(backlog.events))


async def ask_view(connection: Connection, request: CreateGame | Act | ShowGame) -> View:
    gateway = gateway_of(connection)
    return await gateway.identities.named_view(await gateway.bus.ask("game", request, View))


async def _open(call: Call[str], request: CreateGame | Act) -> View:
    """Ask for what gives the caller one more game under way."""
    gateway = gateway_of(call)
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
