"""Becoming a player, with nothing but a name."""

from typing import Annotated

from litestar import Response, post
from litestar.params import JSONBody
from msgspec import Meta, Struct

from lettrine.gateway.accounts import guards
from lettrine.gateway.accounts.limits import GUESTS
from lettrine.gateway.context import gateway_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages.names import MAX_NAME, checked_name

Name = Annotated[str, Meta(description=f"1 to {MAX_NAME} characters.")]


class NewGuest(Struct, frozen=True):
    name: Name


class SignedIn(Struct, frozen=True):
    id: str
    name: str
    token: str


@post("/guests", guards=[guards.anyone], responses=problems(409, 413))
async def create_guest(request: Call[str | None], data: JSONBody[NewGuest]) -> Response[SignedIn]:
    """Make a player. Send their token as `Authorization: Bearer TOKEN`."""
    gateway, name = gateway_of(request), checked_name(data.name)
    await gateway.rates.spend(GUESTS, guards.address_of(request))
    player, token = await gateway.identities.new_guest(name)
    return Response(SignedIn(player, name, token), cookies=guards.cookies_for(request, token))


ROUTES = (create_guest,)
