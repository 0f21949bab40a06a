"""Creating a room, joining it, running it and answering."""

from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from lettrine.gateway.accounts import guards
from lettrine.gateway.accounts.guests import Name
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.duplicates.answers import RequestId, RoundNumber, SentAnswer, send_answer
from lettrine.gateway.duplicates.limits import MAX_OPEN_ROOMS, MAX_SHEET_BYTES, PAPER_PLAYERS, ROOMS
from lettrine.gateway.games.opening import count_new_game, id_for_repeatable
from lettrine.gateway.games.routes import IdempotencyKey, Joining
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages.accounts import Identity
from lettrine.messages.ids import checked_room_id, derived_id, new_id
from lettrine.messages.names import checked_name, paper_player_id
from lettrine.messages.room_views import OwnAnswer, PaperPlayer, RoomView
from lettrine.messages.rooms import CreateRoom, GiveOrder, JoinRoom, ListPaperPlayers, NewRoom, ShowRoom
from lettrine.rules.duplicate.events import Entrant
from lettrine.rules.duplicate.orders import Close, End, Order, Pause, Resume, Start
from lettrine.streams.envelopes import encode

_ORDER_PROBLEMS = problems(404, 409)


class Closing(Struct, frozen=True):
    round: RoundNumber


class NewPaperPlayer(Struct, frozen=True):
    """`id` is the request's own, so that a repeat adds nobody."""

    id: RequestId
    name: Name


class PaperPlayers(Struct, frozen=True):
    players: list[PaperPlayer]


@post(
    "/duplicates", guards=[guards.player], responses=problems(404, 413), request_max_body_size=MAX_SHEET_BYTES
)
async def create_room(request: Call[str], data: JSONBody[NewRoom], key: IdempotencyKey = None) -> RoomView:
    """Create a duplicate room. Its creator is the organiser, and not yet a player."""
    gateway = gateway_of(request)
    await gateway.rates.spend(ROOMS, request.user)
    await count_new_game(request, with_bots=False)
    room, repeated = await id_for_repeatable(request, encode((key, data))) if key else (new_id(), False)
    view = await gateway.bus.ask(CreateRoom(room, request.user, data, repeated, _most_open(request)))
    gateway.identities.renew(request.user, guards.token_of(request))
    return view


@post("/duplicates/{id:str}/join", status_code=200, guards=[guards.player], responses=problems(404, 409, 413))
async def join_room(
    request: Call[str], id: FromPath[str], data: JSONBody[Joining | None] = None
) -> Response[RoomView]:
    """Become a player, before the start or late. Repeating it is harmless."""
    gateway, token = gateway_of(request), guards.token_of(request)
    entrant = Entrant(request.user, (data and data.nonce) or "")
    view = await gateway.bus.ask(JoinRoom(checked_room_id(id), request.user, entrant, _most_open(request)))
    gateway.identities.renew(request.user, token)
    return Response(view, cookies=guards.cookies_for(request, token))


@post(
    "/duplicates/{id:str}/answers",
    status_code=200,
    guards=[guards.player],
    responses=problems(404, 409, 413, 422),
)
async def answer_round(request: Call[str], id: FromPath[str], data: JSONBody[SentAnswer]) -> OwnAnswer:
    """Answer the open round, or change your answer. It is acknowledged once it is on disk."""
    return await send_answer(gateway_of(request).bus, checked_room_id(id), request.user, data)


@post("/duplicates/{id:str}/start", status_code=200, guards=[guards.player], responses=_ORDER_PROBLEMS)
async def start_room(request: Call[str], id: FromPath[str]) -> RoomView:
    """As the organiser, open the first round."""
    return await _order(request, id, Start(request.user))


@post(
    "/duplicates/{id:str}/close", status_code=200, guards=[guards.player], responses=problems(404, 409, 413)
)
async def close_round(request: Call[str], id: FromPath[str], data: JSONBody[Closing]) -> RoomView:
    """As the organiser, close a round now. Repeating it is harmless."""
    return await _order(request, id, Close(request.user, data.round))


@post("/duplicates/{id:str}/pause", status_code=200, guards=[guards.player], responses=_ORDER_PROBLEMS)
async def pause_room(request: Call[str], id: FromPath[str]) -> RoomView:
    """As the organiser, stop the clock, or hold back the next rack."""
    return await _order(request, id, Pause(request.user))


@post("/duplicates/{id:str}/resume", status_code=200, guards=[guards.player], responses=_ORDER_PROBLEMS)
async def resume_room(request: Call[str], id: FromPath[str]) -> RoomView:
    """As the organiser, end a pause."""
    return await _order(request, id, Resume(request.user))


@post("/duplicates/{id:str}/end", status_code=200, guards=[guards.player], responses=_ORDER_PROBLEMS)
async def end_room(request: Call[str], id: FromPath[str]) -> RoomView:
    """As the organiser, finish the room as it stands. A round that is still open does not count."""
    return await _order(request, id, End(request.user))


@post("/duplicates/{id:str}/paper-players", guards=[guards.player], responses=problems(404, 409, 413))
async def add_paper_player(
    request: Call[str], id: FromPath[str], data: JSONBody[NewPaperPlayer]
) -> PaperPlayer:
    """As the organiser, add a member who plays on paper, and whose answers you will enter."""
    gateway, room, name = gateway_of(request), checked_room_id(id), checked_name(data.name)
    await gateway.rates.spend(PAPER_PLAYERS, guards.address_of(request))
    club = (await gateway.bus.ask(ShowRoom(room, request.user))).club
    player = paper_player_id(club, name) if club else derived_id("paper", room, data.id, name)
    await gateway.bus.ask(JoinRoom(room, request.user, Entrant(player, paper=True), None))
    await gateway.identities.remember(player, Identity(name, "guest"))
    return PaperPlayer(player, name, None)


@get("/duplicates/{id:str}/paper-players", guards=[guards.player], responses=problems(404))
async def list_paper_players(request: Call[str], id: FromPath[str]) -> PaperPlayers:
    """As the organiser, list the players on paper, with their answers to the open round."""
    gateway = gateway_of(request)
    found = await gateway.bus.ask(ListPaperPlayers(checked_room_id(id), request.user))
    return PaperPlayers(await gateway.identities.with_names(found))


async def _order(connection: Connection, id: str, order: Order) -> RoomView:
    return await gateway_of(connection).bus.ask(GiveOrder(checked_room_id(id), order))


def _most_open(connection: Connection) -> int | None:
    return MAX_OPEN_ROOMS if gateway_of(connection).rates.enforced else None


ROUTES = (
    *(create_room, join_room, answer_round),
    *(start_room, close_round, pause_room, resume_room, end_room),
    *(add_paper_player, list_paper_players),
)
