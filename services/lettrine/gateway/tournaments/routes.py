"""Creating a tournament, entering it and directing it."""

from typing import Annotated

from litestar import Response, post
from litestar.params import FromPath, JSONBody, PathParameter
from msgspec import Meta, Struct

from lettrine.gateway.accounts import guards
from lettrine.gateway.accounts.guests import Name
from lettrine.gateway.context import gateway_of
from lettrine.gateway.duplicates.limits import PAPER_PLAYERS
from lettrine.gateway.games.opening import id_for_repeatable
from lettrine.gateway.games.routes import IdempotencyKey
from lettrine.gateway.games.turns import Number
from lettrine.gateway.tournaments.limits import TOURNAMENT_ORDERS, TOURNAMENTS
from lettrine.gateway.tournaments.naming import named_tournament
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages.accounts import Identity
from lettrine.messages.ids import checked_tournament_id, new_id
from lettrine.messages.names import checked_name, paper_player_id
from lettrine.messages.tournament_views import TournamentView
from lettrine.messages.tournaments import CreateTournament, GiveTournamentOrder, NewTournament, ShowTournament
from lettrine.rules.tournament.orders import Enter, Finish, Order, SetPairing, SetResult, Start, Withdraw
from lettrine.streams.envelopes import encode

PlayerId = Annotated[str, Meta(max_length=32)]
RoundNumber = Annotated[int, PathParameter(ge=1, le=2**31)]

_PROBLEMS = problems(404, 409, 413)


class Whom(Struct, frozen=True):
    """The caller, unless the director names a `player`."""

    player: PlayerId | None = None


class NewName(Struct, frozen=True, forbid_unknown_fields=True):
    """`rating` goes only in the exports."""

    name: Name
    rating: Annotated[int, Meta(ge=0, le=9999)] = 0


class EnteredName(Struct, frozen=True):
    id: str
    name: str


class NewResult(Struct, frozen=True, forbid_unknown_fields=True):
    """`pairing` is its `number`. Give `scores`, in the order of its players, or those who were `absent`."""

    pairing: Number
    scores: tuple[Number, Number] | None = None
    absent: Annotated[tuple[PlayerId, ...], Meta(max_length=2)] = ()


class NewPairing(Struct, frozen=True, forbid_unknown_fields=True):
    """Two players who are to meet, or one who is to have the bye."""

    players: Annotated[tuple[PlayerId, ...], Meta(min_length=1, max_length=2)]


@post("/tournaments", guards=[guards.player], responses=problems(404, 413))
async def create_tournament(
    request: Call[str], data: JSONBody[NewTournament], key: IdempotencyKey = None
) -> TournamentView:
    """Create a tournament. It takes an account. Its creator is the director, and not yet a player."""
    await gateway_of(request).rates.spend(TOURNAMENTS, request.user)
    tournament, repeated = await id_for_repeatable(request, encode((key, data))) if key else (new_id(), False)
    return await gateway_of(request).bus.ask(CreateTournament(tournament, request.user, data, repeated))


@post("/tournaments/{id:str}/join", status_code=200, guards=[guards.player], responses=_PROBLEMS)
async def join_tournament(
    request: Call[str], id: FromPath[str], data: JSONBody[Whom | None] = None
) -> Response[TournamentView]:
    """Enter, before the start or late, or come back. The director can bring back another `player`."""
    player, token = (data and data.player) or request.user, guards.token_of(request)
    view = await _order(request, id, Enter(request.user, player))
    gateway_of(request).identities.renew(request.user, token)
    return Response(view, cookies=guards.cookies_for(request, token))


@post("/tournaments/{id:str}/withdraw", status_code=200, guards=[guards.player], responses=_PROBLEMS)
async def withdraw_from_tournament(
    request: Call[str], id: FromPath[str], data: JSONBody[Whom | None] = None
) -> TournamentView:
    """Leave, and forfeit a game that has not started. The director can withdraw another `player`."""
    return await _order(request, id, Withdraw(request.user, (data and data.player) or request.user))


@post("/tournaments/{id:str}/players", guards=[guards.player], responses=_PROBLEMS)
async def enter_name(request: Call[str], id: FromPath[str], data: JSONBody[NewName]) -> EnteredName:
    """As the director of a tournament over the board, enter a player. One name is always one player."""
    gateway, name = gateway_of(request), checked_name(data.name)
    view = await gateway.bus.ask(ShowTournament(checked_tournament_id(id), request.user))
    await gateway.rates.spend(PAPER_PLAYERS, guards.address_of(request))
    player = paper_player_id(view.club or view.id, name)
    await _order(request, id, Enter(request.user, player, data.rating, by_name=True))
    await gateway.identities.remember(player, Identity(name, "guest"))
    return EnteredName(player, name)


@post("/tournaments/{id:str}/start", status_code=200, guards=[guards.player], responses=_PROBLEMS)
async def start_tournament(request: Call[str], id: FromPath[str]) -> TournamentView:
    """As the director, pair the first round. Each later one is paired when the last has all its results."""
    return await _order(request, id, Start(request.user))


@post("/tournaments/{id:str}/results", status_code=200, guards=[guards.player], responses=_PROBLEMS)
async def set_result(request: Call[str], id: FromPath[str], data: JSONBody[NewResult]) -> TournamentView:
    """As the director, enter or correct a result. A game that is not over is then called off."""
    return await _order(request, id, SetResult(request.user, data.pairing, data.scores, data.absent))


@post(
    "/tournaments/{id:str}/rounds/{n:int}/pairings",
    status_code=200,
    guards=[guards.player],
    responses=_PROBLEMS,
)
async def set_pairing(
    request: Call[str], id: FromPath[str], n: RoundNumber, data: JSONBody[NewPairing]
) -> TournamentView:
    """As the director, change a pairing of a Swiss's round in play. Those left over meet each other."""
    return await _order(request, id, SetPairing(request.user, n, data.players))


@post("/tournaments/{id:str}/finish", status_code=200, guards=[guards.player], responses=_PROBLEMS)
async def finish_tournament(request: Call[str], id: FromPath[str]) -> TournamentView:
    """As the director, end the tournament as it stands. Games that are not over do not count."""
    return await _order(request, id, Finish(request.user))


async def _order(call: Call[str], id: str, order: Order) -> TournamentView:
    gateway = gateway_of(call)
    await gateway.rates.spend(TOURNAMENT_ORDERS, call.user)
    view = await gateway.bus.ask(GiveTournamentOrder(checked_tournament_id(id), order))
    return await named_tournament(gateway.identities, view)


ROUTES = (
    *(create_tournament, join_tournament, withdraw_from_tournament, enter_name),
    *(start_tournament, set_result, set_pairing, finish_tournament),
)
