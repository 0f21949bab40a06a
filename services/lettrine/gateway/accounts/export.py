"""All that the server holds on the caller, as one JSON file."""

from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any, TypeVar

from litestar import get
from litestar.response import Stream
from msgspec import Struct
from msgspec.structs import replace

from lettrine.gateway.accounts import guards
from lettrine.gateway.accounts.blocks import blocked_by
from lettrine.gateway.accounts.devices import Device, devices_of
from lettrine.gateway.accounts.limits import EXPORTS
from lettrine.gateway.accounts.sign_in import account_of
from lettrine.gateway.context import gateway_of
from lettrine.gateway.duplicates.lists import past_rooms_of
from lettrine.gateway.players.routes import History, Player, Profile, history_of, profile_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import MAX_PAGE
from lettrine.gateway.transport.problems import problems
from lettrine.messages.accounts import FindRecoveryCode
from lettrine.messages.clubs import Club, ListClubs
from lettrine.messages.entered_games import ExportEnteredGames
from lettrine.messages.game import ListInvitations, ListOpenGames
from lettrine.messages.moderation import DescribePlayers, ListActs, ModeratedPlayer, OperatorAct
from lettrine.messages.notifications import MessageLanguage
from lettrine.messages.puzzles import ExportFirstTries, ListSolverRatings, SolverRating
from lettrine.messages.reports import ExportReportsAbout, ListReports
from lettrine.messages.rooms import ListOpenRooms
from lettrine.messages.sign_ups import InvitationCode, ListInvitationCodes
from lettrine.messages.training import ExportCards
from lettrine.request import Request
from lettrine.streams.envelopes import encode

T = TypeVar("T")


class ExportedSubscription(Struct, frozen=True):
    """Without its keys, which are secrets, as a token is."""

    endpoint: str
    language: MessageLanguage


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
    devices: list[Device]
    subscriptions: list[ExportedSubscription]
    recovery_code_expires_at: int | None
    invitation_codes: list[InvitationCode]
    moderation: ModeratedPlayer


@get("/me/export", media_type="application/json", guards=[guards.player], responses=problems())
async def export_me(request: Call[str]) -> Stream:
    """Download all that the server holds on the caller."""
    gateway, player = gateway_of(request), request.user
    await gateway.rates.spend(EXPORTS, player)
    account = await account_of(request, player)
    open_games = [view.id for view in await gateway.bus.ask(ListOpenGames(player))]
    invitations = [view.id for view in await gateway.bus.ask(ListInvitations(player))]
    subscriptions = (await gateway.subscriptions.of(player)).values()
    (moderation,) = await gateway.bus.ask(DescribePlayers([player]))
    profile = await profile_of(request, player)
    data = PersonalData(
        profile,
        account.created_at if account else None,
        await gateway.identities.tokens.last_uses(player),
        await gateway.identities.address_digests(player),
        await blocked_by(request),
        [game for game in open_games if game not in invitations],
        invitations,
        [view.id for view in await gateway.bus.ask(ListOpenRooms(player))],
        await gateway.bus.ask(ListClubs(player, True, 0, MAX_PAGE)),
        await gateway.bus.ask(ListSolverRatings(player)),
        await devices_of(request),
        [ExportedSubscription(each.endpoint, each.language) for each in subscriptions],
        await gateway.bus.ask(FindRecoveryCode(player)),
        await gateway.bus.ask(ListInvitationCodes(0, 1, player)),
        replace(moderation, name=profile.name, account=profile.account, open_reports=0),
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
    async for chunk in _moderation_lists(call):
        yield chunk
    yield b"]}"


async def _moderation_lists(call: Call[str]) -> AsyncIterator[bytes]:
    lists: dict[bytes, Callable[[int], Request[Any]]] = {
        b"reports_made": lambda after: ListReports(None, after, MAX_PAGE, reporter=call.user),
        b"reports_about_me": lambda after: ExportReportsAbout(call.user, after, MAX_PAGE),
        b"acts_on_me": lambda after: ListActs(after, MAX_PAGE, player=call.user),
        b"acts_as_operator": lambda after: ListActs(after, MAX_PAGE, by=call.user),
    }
    for name, page_after in lists.items():
        yield b'],"%b":[' % name
        after, comma = 0, b""
        while page := await gateway_of(call).bus.ask(page_after(after)):
            after += len(page)
            if name == b"acts_on_me":
                page = _for_their_subject(page)
            if page:
                yield comma + encode(page)[1:-1]
                comma = b","


def _for_their_subject(acts: list[OperatorAct]) -> list[OperatorAct]:
    """They name no operator. The reading of a report is left out, or it would give away an open one."""
    return [replace(act, by=None) for act in acts if act.kind != "read_report"]


async def _pages(
    call: Call[str], page_after: Callable[[str], Request[list[T]]], key: Callable[[T], str]
) -> AsyncIterator[bytes]:
    """Yield the items of a JSON list, without its brackets."""
    after = ""
    while page := await gateway_of(call).bus.ask(page_after(after)):
        yield (b"," if after else b"") + encode(page)[1:-1]
        after = key(page[-1])


ROUTES = (export_me,)
