"""Becoming a player, with nothing but a name."""

from typing import Annotated

from litestar import Response, get, post
from msgspec import Meta, Struct

from lettrine.gateway import guards
from lettrine.gateway.bodies import Call
from lettrine.gateway.context import gateway_of
from lettrine.gateway.limits import GUESTS
from lettrine.gateway.problems import problems
from lettrine.messages.names import MAX_NAME, checked_name


class NewGuest(Struct, frozen=True):
    name: Annotated[str, Meta(description=f"1 to {MAX_NAME} characters.")]


class Player(Struct, frozen=True):
    id: str
    name: str


class SignedIn(Player, frozen=True):
    token: str


class Me(Struct, frozen=True):
    player: Player | None


@post("/guests", guards=[guards.anyone], responses=problems(413))
async def create_guest(request: Call[str | None], data: NewGuest) -> Response[SignedIn]:
    """Make a player. Send their token as `Authorization: Bearer TOKEN`."""
    gateway, name = gateway_of(request), checked_name(data.name)
    await gateway.limits.spend(GUESTS, guards.address_of(request))
    player, token = await gateway.identities.new_guest(name)
    return Response(SignedIn(player, name, token), cookies=guards.cookies_for(request, token))


@get("/me", guards=[guards.anyone], responses=problems())
async def show_me(request: Call[str | None]) -> Response[Me]:
    """Say who the caller is, if anybody."""
    if request.user is None:
        return Response(Me(None))
    (name,) = await gateway_of(request).identities.names([request.user])
    return Response(
        Me(Player(request.user, name)), cookies=guards.cookies_for(request, guards.token_of(request))
    )
