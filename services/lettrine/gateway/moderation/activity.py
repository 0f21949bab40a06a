"""Who is on and what is being played, and ending a game."""

from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Struct

from lettrine.errors import Refused
from lettrine.gateway.accounts import guards
from lettrine.gateway.clubs.events import ListedEvents, listed_events
from lettrine.gateway.context import gateway_of
from lettrine.gateway.games.routes import ask_view
from lettrine.gateway.moderation.acts import Noted, note_in, record_act
from lettrine.gateway.moderation.players import described
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import After, Limit, page_of
from lettrine.gateway.transport.problems import problems
from lettrine.messages.game import EndByOperator, ListUnfinished, ShowGame
from lettrine.messages.ids import checked_game_id
from lettrine.messages.moderation import ModeratedPlayer
from lettrine.messages.room_views import RoomView
from lettrine.messages.rooms import ListUnfinishedRooms
from lettrine.messages.views import View

MOST_LISTED = 2000

AfterListed = Annotated[int, QueryParameter(ge=0, lt=MOST_LISTED)]


class OnlinePlayers(Struct, frozen=True):
    """`count` is of all the pages of `players`. `sockets` includes those of visitors with no token."""

    count: int
    sockets: int
    players: list[ModeratedPlayer]
    next: int | None


class UnfinishedGames(Struct, frozen=True):
    games: list[View]
    next: int | None


class UnfinishedRooms(Struct, frozen=True):
    rooms: list[RoomView]
    next: int | None


class GameEnding(Noted, frozen=True, kw_only=True):
    """`loser` is a player's id. Without one, the game goes to whoever is ahead."""

    loser: str | None = None


@get("/operator/online", guards=[guards.operator], responses=problems())
async def list_online(request: Call[str], after: After = 0, limit: Limit = 50) -> OnlinePlayers:
    """List the players who have a socket to a game, or their channel, open."""
    connected = await gateway_of(request).online.everywhere()
    page, following = page_of(connected.players[after:], after, limit)
    return OnlinePlayers(len(connected.players), connected.sockets, await described(request, page), following)


@get("/operator/games", guards=[guards.operator], responses=problems())
async def list_unfinished_games(
    request: Call[str], after: AfterListed = 0, limit: Limit = 20
) -> UnfinishedGames:
    """List the games that are not over, private ones too, as a spectator sees them. Live clocks are first."""
    gateway = gateway_of(request)
    page, following = page_of(await gateway.bus.ask(ListUnfinished(after, limit + 1)), after, limit)
    return UnfinishedGames(await gateway.identities.named_views(page), _if_listed(following))


@get("/operator/duplicates", guards=[guards.operator], responses=problems())
async def list_unfinished_rooms(
    request: Call[str], after: AfterListed = 0, limit: Limit = 20
) -> UnfinishedRooms:
    """List the duplicate rooms that are not over, private ones too, as a spectator sees them."""
    found = await gateway_of(request).bus.ask(ListUnfinishedRooms(after, limit + 1))
    page, following = page_of(found, after, limit)
    return UnfinishedRooms(page, _if_listed(following))


@get("/operator/tournaments", guards=[guards.operator], responses=problems())
async def list_unfinished_tournaments(
    request: Call[str], after: After = 0, limit: Limit = 20
) -> ListedEvents:
    """List the tournaments that are not over, private ones too."""
    return await listed_events(request, None, "coming", after, limit, every=True)


@post("/operator/games/{id:str}/end", status_code=200, guards=[guards.operator], responses=problems(404, 413))
async def end_game(request: Call[str], id: FromPath[str], data: JSONBody[GameEnding | None] = None) -> View:
    """End a game, which then changes no rating. One that is over is left as it is."""
    view, loser = await ask_view(request, ShowGame(checked_game_id(id), None)), data.loser if data else None
    if loser is not None and all(player.id != loser for player in view.players):
        raise Refused("invalid_request", "`loser` is the id of one of the game's players.")
    if view.status in ("finished", "aborted"):
        return view
    await record_act(request, "end_game", id, loser or "", note_in(data))
    return await ask_view(request, EndByOperator(id, loser))


def _if_listed(following: int | None) -> int | None:
    return following if following and following < MOST_LISTED else None


ROUTES = (list_online, list_unfinished_games, list_unfinished_rooms, list_unfinished_tournaments, end_game)
