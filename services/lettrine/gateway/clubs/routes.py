"""Making, showing and changing clubs."""

from typing import Annotated

from litestar import delete, get, patch, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from msgspec import Struct
from msgspec.structs import replace

from lettrine.gateway.accounts import guards
from lettrine.gateway.clubs.limits import CLUB_CHANGES, CLUBS
from lettrine.gateway.context import gateway_of
from lettrine.gateway.games.opening import id_for_repeatable
from lettrine.gateway.games.routes import IdempotencyKey
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import MAX_PAGE, After, Limit, page_of
from lettrine.gateway.transport.problems import problems
from lettrine.messages import clubs
from lettrine.messages.clubs import Club, ClubChanges, NewClub, SeasonTable, TableKind
from lettrine.messages.ids import checked_club_id, new_id
from lettrine.streams.envelopes import encode


class Clubs(Struct, frozen=True):
    """`next` is the `after` of the next page, if there is one."""

    clubs: list[Club]
    next: int | None


@post("/clubs", guards=[guards.player], responses=problems(413))
async def create_club(request: Call[str], data: JSONBody[NewClub], key: IdempotencyKey = None) -> Club:
    """Make a club, as its owner. It takes an account."""
    await gateway_of(request).rates.spend(CLUBS, request.user)
    club, _ = await id_for_repeatable(request, encode((key, data))) if key else (new_id(), False)
    return await gateway_of(request).bus.ask(clubs.CreateClub(club, request.user, data))


@get("/clubs", guards=[guards.anyone], responses=problems())
async def list_clubs(request: Call[str | None], after: After = 0, limit: Limit = 50) -> Clubs:
    """List the public clubs, by name."""
    found = await gateway_of(request).bus.ask(clubs.ListClubs(request.user, False, after, limit + 1))
    return Clubs(*page_of(found, after, limit))


@get("/me/clubs", guards=[guards.player], responses=problems())
async def list_my_clubs(request: Call[str]) -> Clubs:
    """List the clubs that the caller belongs to or has asked to join. They fit on one page."""
    return Clubs(await gateway_of(request).bus.ask(clubs.ListClubs(request.user, True, 0, MAX_PAGE)), None)


@get("/clubs/{id:str}", guards=[guards.anyone], responses=problems(404))
async def show_club(
    request: Call[str | None],
    id: FromPath[str],
    code: Annotated[str | None, QueryParameter(max_length=100)] = None,
) -> Club:
    """Show a club. A private one is shown to its members, and with its link's `code`."""
    return await gateway_of(request).bus.ask(clubs.ShowClub(checked_club_id(id), request.user, code))


@patch("/clubs/{id:str}", guards=[guards.player], responses=problems(404, 413))
async def change_club(request: Call[str], id: FromPath[str], data: JSONBody[ClubChanges]) -> Club:
    """As an organiser, change the club's name, description, privacy or defaults."""
    await gateway_of(request).rates.spend(CLUB_CHANGES, request.user)
    return await gateway_of(request).bus.ask(clubs.ChangeClub(checked_club_id(id), request.user, data))


@post("/clubs/{id:str}/code", status_code=200, guards=[guards.player], responses=problems(404))
async def renew_club_code(request: Call[str], id: FromPath[str]) -> Club:
    """As an organiser, give the club a new link. The old one stops working."""
    await gateway_of(request).rates.spend(CLUB_CHANGES, request.user)
    return await gateway_of(request).bus.ask(clubs.RenewClubCode(checked_club_id(id), request.user, new_id()))


@delete("/clubs/{id:str}", guards=[guards.player], responses=problems(404))
async def delete_club(request: Call[str], id: FromPath[str]) -> None:
    """As an owner, delete the club. Its events stay at their own addresses."""
    await gateway_of(request).bus.ask(clubs.DeleteClub(checked_club_id(id), request.user))


@get("/clubs/{id:str}/table", guards=[guards.anyone], responses=problems(404))
async def show_season_table(
    request: Call[str | None],
    id: FromPath[str],
    kind: FromQuery[TableKind] = "games",
    season: Annotated[int | None, QueryParameter(ge=2000, le=3000)] = None,
    after: After = 0,
    limit: Limit = MAX_PAGE,
) -> SeasonTable:
    """Rank the players over a season's duplicate rooms, or over its tournaments."""
    gateway = gateway_of(request)
    table = await gateway.bus.ask(
        clubs.ShowSeason(checked_club_id(id), request.user, kind, season, after, limit)
    )
    return replace(table, players=await gateway.identities.with_names(table.players))


ROUTES = (
    *(create_club, list_clubs, list_my_clubs, show_club),
    *(change_club, renew_club_code, delete_club, show_season_table),
)
