"""Joining and leaving a club, and its members' roles."""

from typing import Annotated, Literal

from litestar import delete, get, post, put
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from lettrine.gateway.accounts import guards
from lettrine.gateway.clubs.limits import CLUB_CHANGES
from lettrine.gateway.context import gateway_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import MAX_PAGE, After, Limit, page_of
from lettrine.gateway.transport.problems import problems
from lettrine.messages.clubs import Club, JoinClub, ListMembers, Member, Role, SetRole
from lettrine.messages.ids import checked_club_id, checked_player_id


class ClubLink(Struct, frozen=True, forbid_unknown_fields=True):
    code: Annotated[str, Meta(max_length=100)] | None = None


class NewRole(Struct, frozen=True):
    role: Literal["owner", "organiser", "member"]


class Members(Struct, frozen=True):
    """`next` is the `after` of the next page, if there is one."""

    members: list[Member]
    next: int | None


@post("/clubs/{id:str}/join", status_code=200, guards=[guards.player], responses=problems(404, 413))
async def join_club(request: Call[str], id: FromPath[str], data: JSONBody[ClubLink | None] = None) -> Club:
    """Join a club with its link's `code`, or with none, ask to join a public one. It takes an account."""
    await gateway_of(request).rates.spend(CLUB_CHANGES, request.user)
    return await gateway_of(request).bus.ask(
        JoinClub(checked_club_id(id), request.user, data.code if data else None)
    )


@get("/clubs/{id:str}/members", guards=[guards.anyone], responses=problems(404))
async def list_members(
    request: Call[str | None], id: FromPath[str], after: After = 0, limit: Limit = MAX_PAGE
) -> Members:
    """List the members, the highest role first. Organisers see the applicants before them."""
    gateway = gateway_of(request)
    found = await gateway.bus.ask(ListMembers(checked_club_id(id), request.user, after, limit + 1))
    page, following = page_of(found, after, limit)
    return Members(await gateway.identities.with_names(page), following)


@put(
    "/clubs/{id:str}/members/{player:str}",
    status_code=204,
    guards=[guards.player],
    responses=problems(404, 413),
)
async def set_member_role(
    request: Call[str], id: FromPath[str], player: FromPath[str], data: JSONBody[NewRole]
) -> None:
    """As an organiser, admit an applicant. As an owner, give any member any role."""
    await _set_role(request, id, player, data.role)


@delete("/clubs/{id:str}/members/{player:str}", guards=[guards.player], responses=problems(404))
async def remove_member(request: Call[str], id: FromPath[str], player: FromPath[str]) -> None:
    """Leave a club. As an organiser, remove a member or turn down an applicant."""
    await _set_role(request, id, player, None)


async def _set_role(call: Call[str], club: str, player: str, role: Role | None) -> None:
    checked_player_id(player)
    await gateway_of(call).rates.spend(CLUB_CHANGES, call.user)
    await gateway_of(call).bus.ask(SetRole(checked_club_id(club), call.user, player, role))


ROUTES = (join_club, list_members, set_member_role, remove_member)
