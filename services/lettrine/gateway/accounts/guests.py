"""Becoming a player, with nothing but a name."""

from typing import Annotated

from litestar import Response, post
from litestar.params import JSONBody
from msgspec import Meta, Struct

from lettrine.gateway.accounts import guards
from lettrine.gateway.accounts.limits import GUESTS, WRONG_CODES
from lettrine.gateway.accounts.sign_up_mode import sign_up_mode
from lettrine.gateway.context import gateway_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages.accounts import Identity
from lettrine.messages.codes import code_hash
from lettrine.messages.ids import new_id
from lettrine.messages.names import MAX_NAME, checked_name
from lettrine.messages.sign_ups import AdmitGuest, needs_invitation

Name = Annotated[str, Meta(description=f"1 to {MAX_NAME} characters.")]
TypedCode = Annotated[str, Meta(max_length=200, description="Case, spaces and dashes do not count.")]


class NewGuest(Struct, frozen=True):
    """`invitation` is read only on a server that is by invitation."""

    name: Name
    invitation: TypedCode | None = None


class SignedIn(Struct, frozen=True):
    id: str
    name: str
    token: str


@post("/guests", guards=[guards.anyone], responses=problems(409, 413))
async def create_guest(request: Call[str | None], data: JSONBody[NewGuest]) -> Response[SignedIn]:
    """Make a player. Send their token as `Authorization: Bearer TOKEN`."""
    gateway, name = gateway_of(request), checked_name(data.name)
    await gateway.rates.spend(GUESTS, guards.address_of(request))
    player = new_id()
    by_invitation = await sign_up_mode(request) == "invitation"
    if by_invitation:
        await _admit(request, player, data.invitation)
    token = await gateway.identities.sign_in(player, Identity(name, "guest"), guards.device_of(request))
    # An account that seats a visitor at its device stays signed in there.
    is_hosted = by_invitation and not data.invitation
    cookies = [] if is_hosted else guards.cookies_for(request, token)
    return Response(SignedIn(player, name, token), cookies=cookies)


async def _admit(call: Call[str | None], player: str, invitation: str | None) -> None:
    """An account needs no code, or nobody could seat a visitor at their own device."""
    gateway = gateway_of(call)
    if invitation:
        async with gateway.rates.spent_if_wrong(WRONG_CODES, guards.address_of(call)):
            await gateway.bus.ask(AdmitGuest(player, code_hash(invitation)))
    elif call.user is None or not (await gateway.identities.existing(call.user)).account:
        raise needs_invitation()


ROUTES = (create_guest,)
