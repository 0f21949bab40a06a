"""Who may become a player. It is kept in Redis, since making a guest needs no database."""

from typing import cast

from litestar import get
from msgspec import Struct

from lettrine.gateway.accounts import guards
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages.sign_ups import SignUpMode
from lettrine.streams import keys


class SignUps(Struct, frozen=True, forbid_unknown_fields=True):
    """While `closed`, guests can play but no account is made. By `invitation`, a newcomer needs a code."""

    mode: SignUpMode


@get("/sign-ups", guards=[guards.anyone], responses=problems())
async def show_sign_ups(request: Call[str | None]) -> SignUps:
    """Say who may become a player."""
    return SignUps(await sign_up_mode(request))


async def sign_up_mode(connection: Connection) -> SignUpMode:
    stored = await gateway_of(connection).store.call("GET", keys.SIGN_UP_MODE)
    return cast(SignUpMode, stored.decode()) if stored else "open"


ROUTES = (show_sign_ups,)
