"""All that the server holds on the caller, as one JSON file."""

from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import TypeVar

from litestar import get
from litestar.response import Stream
from msgspec import Struct

from lettrine.gateway.accounts import guards
from lettrine.gateway.accounts.blocks import blocked_by
from lettrine.gateway.accounts.limits import EXPORTS
from lettrine.gateway.accounts.sign_in import account_of
from lettrine.gateway.context import gateway_of
from lettrine.gateway.duplicates.lists import past_rooms_of
from lettrine.gateway.players.routes import History, Player, Profile, history_of, profile_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import MAX_PAGE
from lettrine.gateway.transport.problems import problems
from lettrine.messages.clubs import Club, ListClubs
from lettrine.messages.entered_games import ExportEnteredGames
from lettrine.messages.game import ListInvitations, ListOpenGames
from lettrine.messages.puzzles import ExportFirstTries, ListSolverRatings, SolverRating
from lettrine.messages.rooms import ListOpenRooms
from lettrine.messages.training import ExportCards
from lettrine.request import Request
from lettrine.streams.envelopes import encode

T = TypeVar("T")


class PersonalData(Struct, frozen=True):
    """All but the long lists, which follow. `sign_ins` are when each was last renewed."""

    player: Profile
    signed_up_at: int | None
    sign_ins: list[int]
    address_digests: list[str]
    blocks: list[Player]
    opened_games: list[str]
    invitations: list[str]
    opened_rooms: list[str]
    clubs: list[Club]
    puzzle_ratings: list[SolverRating]


@get("/me/export", media_type="application/json", guards=[guards.player], responses=problems())
async def export_me(request: Call[str]) -> Stream:
    """Download the caller's profile, sign-ins, blocks, clubs, games, rooms, puzzles and training cards."""
    gateway, player = gateway_of(request), request.user
    await gateway.rates.spend(EXPORTS, player)
    account = await account_of(request, player)
    open_games = [view.id for view in await gateway.bus.ask(ListOpenGames(player))]
    invitations = [view.id for view in await gateway.bus.ask(ListInvitations(player))]
    data = PersonalData(
        await profile_of(request, player),
        account.created_at if account else None,
        await gateway.identities.tokens.last_uses(player),
        await gateway.identities.address_digests(player),
        await blocked_by(request),
        [game for game in open_games if game not in invitations],
        invitations,
        [view.id for view in await gateway.bus.ask(ListOpenRooms(player))],
        await gateway.bus.ask(ListClubs(player, True, 0, MAX_PAGE)),
        await gateway.bus.ask(ListSolverRatings(player)),
    )
    saved_as = {"Content-Disposition": f'attachment; filename="lettrine-{player}.json"'}
    first = await history_of(request, player, None, MAX_PAGE)
    return Stream(_chunks(request, data, first), media_type="application/json", headers=saved_as)


async def _chunks(call: Call[str], data: PersonalData, page: History) -> AsyncIterator[bytes]:
    """A failure on the way cuts the JSON short, so a part cannot be taken for the whole."""
    yield encode(data)[:-1] + b',"games":' + encode(page.games)[:-1]
    while page.next:
        page = await history_of(call, call.user, page.next, MAX_PAGE)
        yield b"," + encode(page.games)[1:-1]
    rooms = await past_rooms_of(call, call.user, None, MAX_PAGE)
    yield b'],"rooms":' + encode(rooms.rooms)[:-1]
    while rooms.next:
        rooms = await past_rooms_of(call, call.user, rooms.next, MAX_PAGE)
        yield b"," + encode(rooms.rooms)[1:-1]
    yield b'],"entered_games":['
    async for chunk in _pages(call, partial(ExportEnteredGames, call.user), lambda game: game.id):
        yield chunk
    yield b'],"puzzle_tries":['
    async for chunk in _pages(call, partial(ExportFirstTries, call.user), lambda tried: tried.puzzle):
        yield chunk
    yield b'],"training_cards":['
    async for chunk in _pages(call, partial(ExportCards, call.user), lambda it: f"{it.lexicon} {it.letters}"):
        yield chunk
    yield b"]}"


async def _pages(
    call: Call[str], page_after: Callable[[str], Request[list[T]]], key: Callable[[T], str]
) -> AsyncIterator[bytes]:
    """Yield the items of a JSON list, without its brackets."""
    after = ""
    while page := await gateway_of(call).bus.ask(page_after(after)):
        yield (b"," if after else b"") + encode(page)[1:-1]
        after = key(page[-1])


ROUTES = (export_me,)
