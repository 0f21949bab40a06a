"""Closing sign-ups, and the codes of a server that is by invitation."""

from litestar import delete, get, post, put
from litestar.params import FromPath, JSONBody
from msgspec import Struct
from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.gateway.accounts import guards
from lettrine.gateway.accounts.sign_up_mode import SignUps, sign_up_mode
from lettrine.gateway.context import gateway_of
from lettrine.gateway.moderation.acts import Noted, count_act, note_in, real_names, record_act
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import After, Limit, page_of
from lettrine.gateway.transport.problems import problems
from lettrine.messages import codes
from lettrine.messages import sign_ups as asked
from lettrine.messages.ids import is_id, new_id
from lettrine.messages.sign_ups import InvitationCode
from lettrine.streams import keys


class InvitationCodes(Struct, frozen=True):
    codes: list[InvitationCode]
    next: int | None


class NewInvitationCode(Struct, frozen=True):
    """The server keeps only the hash of `code`, and cannot show it again."""

    id: str
    code: str
    link: str
    expires_at: int


@put("/operator/sign-ups", guards=[guards.operator], responses=problems(413))
async def set_sign_ups(request: Call[str], data: JSONBody[SignUps]) -> SignUps:
    """Choose who may become a player. Those who are players already stay so."""
    if data.mode != await sign_up_mode(request):
        await record_act(request, "set_sign_ups", data.mode)
        await gateway_of(request).store.call("SET", keys.SIGN_UP_MODE, data.mode)
    return data


@get("/operator/invitation-codes", guards=[guards.operator], responses=problems())
async def list_invitation_codes(request: Call[str], after: After = 0, limit: Limit = 50) -> InvitationCodes:
    """List the codes that can still be used, and those that were, the latest first."""
    found = await gateway_of(request).bus.ask(asked.ListInvitationCodes(after, limit + 1))
    page, following = page_of(found, after, limit)
    names = await real_names(request, [each.used_by for each in page])
    return InvitationCodes([replace(each, used_by_name=names.get(each.used_by)) for each in page], following)


@post("/operator/invitation-codes", guards=[guards.operator], responses=problems(413))
async def make_invitation_code(request: Call[str], data: JSONBody[Noted | None] = None) -> NewInvitationCode:
    """Make a code that lets one newcomer in, within 14 days."""
    code, origin = codes.new_code(codes.LONG), guards.origin_of(request)
    await count_act(request)
    made = await gateway_of(request).bus.ask(
        asked.MakeInvitationCode(new_id(), codes.code_hash(code), note_in(data), request.user)
    )
    return NewInvitationCode(made.id, code, f"{origin}/sign-up#invitation={code}", made.expires_at)


@delete("/operator/invitation-codes/{id:str}", guards=[guards.operator], responses=problems(404))
async def end_invitation_code(request: Call[str], id: FromPath[str]) -> None:
    """Withdraw a code that has not been used. Repeating it is harmless."""
    if not is_id(id):
        raise Refused("not_found", "There is no such invitation code.")
    await count_act(request)
    await gateway_of(request).bus.ask(asked.EndInvitationCode(id, request.user))


ROUTES = (set_sign_ups, list_invitation_codes, make_invitation_code, end_invitation_code)
