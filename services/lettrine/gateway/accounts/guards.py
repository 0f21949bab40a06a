"""Who is calling. Each route states one guard, which leaves the caller's id in `user`."""

import re
from urllib.parse import urlsplit

from litestar.datastructures import Cookie
from litestar.handlers import BaseRouteHandler

from lettrine.errors import Refused
from lettrine.gateway.accounts.device_names import device_name
from lettrine.gateway.accounts.tokens import TOKEN_SECONDS
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.transport.rates import REQUESTS, network_of

MAX_HOST = 300


async def anyone(connection: Connection, _handler: BaseRouteHandler | None = None) -> None:
    """Let spectators through, as None. A wrong token is refused; an outdated cookie is ignored."""
    gateway = gateway_of(connection)
    await gateway.rates.spend(REQUESTS, address_of(connection))
    token = token_of(connection)
    connection.scope["user"] = await gateway.identities.tokens.player_of(token) if token else None
    if "authorization" in connection.headers:
        if connection.user is None:
            raise Refused("unauthenticated", "This token is not valid. Send `Authorization: Bearer TOKEN`.")
    elif "origin" in connection.headers and not from_our_page(connection):
        raise Refused("forbidden", "Another site cannot act for you here.")


async def player(connection: Connection, _handler: BaseRouteHandler) -> None:
    await anyone(connection)
    if connection.user is None:
        raise Refused("unauthenticated", "Get a token from POST /api/v1/guests first.")


async def operator(connection: Connection, handler: BaseRouteHandler) -> None:
    await player(connection, handler)
    if not (await gateway_of(connection).identities.moderation(connection.user)).operator:
        raise Refused("forbidden", "This is for the server's operators.")


def origin_of(connection: Connection) -> str:
    """Return the site's address, as the caller reached it."""
    host = connection.headers.get("host", "")
    if len(host) > MAX_HOST:
        raise Refused("invalid_request", f"The server's address is over {MAX_HOST} characters long.")
    is_secure = connection.headers.get("origin", "").startswith("https:") and from_our_page(connection)
    return f"{'https' if is_secure else connection.scope['scheme']}://{host}"


def device_of(connection: Connection) -> str:
    return device_name(connection.headers.get("user-agent", ""))


def address_of(connection: Connection) -> str:
    return network_of(connection.client.host if connection.client else "")


def token_of(connection: Connection) -> str:
    if (header := connection.headers.get("authorization")) is not None:
        scheme, _, token = header.partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""
    return connection.cookies.get(_cookie_name(connection), "")


def from_our_page(connection: Connection) -> bool:
    """Browsers name the calling page's origin in every write and socket, and pages cannot forge it."""
    try:
        origin = urlsplit(connection.headers.get("origin", "")).netloc
    except ValueError:
        return False
    return bool(origin) and origin.lower() == connection.headers.get("host", "").lower()


def cookies_for(connection: Connection, token: str) -> list[Cookie]:
    """Only our pages get a cookie: a program's cookie jar would mix up its players."""
    if not from_our_page(connection):
        return []
    secure = connection.headers["origin"].startswith("https:")
    return [
        Cookie(_cookie_name(connection), value=token, max_age=TOKEN_SECONDS, httponly=True, secure=secure)
    ]


def cleared_cookies(connection: Connection) -> list[Cookie]:
    """Return what makes a browser drop the caller's token."""
    if connection.cookies.get(_cookie_name(connection)) != token_of(connection):
        return []
    return [Cookie(_cookie_name(connection), value="", max_age=0, httponly=True)]


def _cookie_name(connection: Connection) -> str:
    # Browsers share cookies between ports, and two servers can run side by side.
    port = re.search(r":([0-9]{1,5})$", connection.headers.get("host", ""))
    return f"lettrine-{port[1]}" if port else "lettrine"
