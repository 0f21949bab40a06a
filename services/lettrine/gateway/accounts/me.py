"""The caller's own name and deletion."""

import asyncio
from contextlib import suppress

from litestar import Response, delete, get, patch
from litestar.params import JSONBody
from msgspec import Struct

from lettrine.errors import Refused, Unavailable
from lettrine.gateway.accounts import guards, recovery
from lettrine.gateway.accounts.devices import note_use
from lettrine.gateway.accounts.guests import Name
from lettrine.gateway.accounts.limits import CHANGES
from lettrine.gateway.accounts.sign_in import Password, account_of, confirm
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.players.routes import Player, players_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages.accounts import DeclareBot, Erase, Identity
from lettrine.messages.names import checked_name


class Me(Struct, frozen=True, omit_defaults=True):
    """`needs_password` is true for a token that came back in by a code, until it has chosen one."""

    player: Player | None
    operator: bool = False
    muted_until: int | None = None
    needs_password: bool = False


class Changes(Struct, frozen=True, forbid_unknown_fields=True):
    """`name` is for a guest. `bot` is for an account, and cannot be undone."""

    name: Name | None = None
    bot: bool | None = None


class Leaving(Struct, frozen=True):
    """A guest has no password to give."""

    password: Password | None = None


@get("/me", guards=[guards.anyone], responses=problems())
async def show_me(request: Call[str | None]) -> Me:
    """Say who the caller is, if anybody."""
    if request.user is None:
        return Me(None)
    note_use(request, request.user)
    return await _me(request, request.user)


@patch("/me", guards=[guards.player], responses=problems(409, 413))
async def change_me(request: Call[str], data: JSONBody[Changes]) -> Me:
    """Rename a guest, or declare an account to be a bot."""
    gateway, identities = gateway_of(request), gateway_of(request).identities
    await gateway.rates.spend(CHANGES, request.user)
    (identity,) = await identities.of([request.user])
    if data.bot and not identity.account:
        raise Refused("forbidden", "Only an account can declare itself a bot. Sign up first.")
    if data.bot is False and identity.kind == "bot":
        raise Refused("forbidden", "A bot's account stays one.")
    if data.name not in (None, identity.name):
        if not identity.account and (await identities.moderation(request.user)).renames(identity):
            raise Refused("forbidden", "An operator has chosen your name.", about={"name": identity.name})
        renamed = Identity(checked_name(data.name or ""), "guest")
        if identity.account or not await identities.remember(request.user, renamed):
            raise Refused("forbidden", "An account keeps its name.")
    if data.bot:
        await identities.remember(request.user, await gateway.bus.ask(DeclareBot(request.user)))
    return await _me(request, request.user)


@delete("/me", guards=[guards.player], responses=problems(413))
async def delete_me(request: Call[str], data: JSONBody[Leaving | None] = None) -> Response[None]:
    """Erase the caller's name everywhere, and resign their games. Those stay, under their id."""
    gateway, account = gateway_of(request), await account_of(request, request.user)
    if account:
        if data is None or data.password is None:
            raise Refused("forbidden", "Give your `password` to delete your account.")
        await confirm(request, account, data.password)
    revocations = await gateway.bus.ask(Erase(request.user, account.password_hash if account else None))
    await gateway.identities.erase(request.user, revocations)
    with suppress(Unavailable):
        await gateway.subscriptions.unlist_if_none(request.user)
    return Response(None, cookies=guards.cleared_cookies(request))


async def _me(connection: Connection, id: str) -> Me:
    gateway = gateway_of(connection)
    (player,), moderation, needs_password = await asyncio.gather(
        players_of(connection, [id]),
        gateway.identities.moderation(id),
        recovery.needs_password(connection, id),
    )
    muted_until = moderation.muted_until if moderation.muted_until > gateway.bus.now() else None
    return Me(player, moderation.operator, muted_until, needs_password)


ROUTES = (show_me, change_me, delete_me)
