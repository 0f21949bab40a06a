"""The caller's own name, blocks and deletion."""

from contextlib import suppress

from litestar import Response, delete, get, patch, put
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from lettrine.gateway import guards
from lettrine.gateway.api.accounts import Password, account_of, confirm
from lettrine.gateway.api.guests import Name
from lettrine.gateway.api.players import Player, players_of
from lettrine.gateway.bodies import Call
from lettrine.gateway.context import gateway_of
from lettrine.gateway.limits import CHANGES
from lettrine.gateway.problems import problems
from lettrine.messages.accounts import DeclareBot, Erase, Identity, ListBlocks, SetBlock
from lettrine.messages.ids import is_id
from lettrine.messages.names import checked_name
from lettrine.messages.queue import LeaveQueue, Standing
from lettrine.rules.refusal import Refused
from lettrine.streams.connection import Unavailable


class Me(Struct, frozen=True):
    player: Player | None


class Changes(Struct, frozen=True, forbid_unknown_fields=True):
    """`name` is for a guest. `bot` is for an account, and cannot be undone."""

    name: Name | None = None
    bot: bool | None = None


class Leaving(Struct, frozen=True):
    """A guest has no password to give."""

    password: Password | None = None


class Blocks(Struct, frozen=True):
    players: list[Player]


@get("/me", guards=[guards.anyone], responses=problems())
async def show_me(request: Call[str | None]) -> Me:
    """Say who the caller is, if anybody."""
    if request.user is None:
        return Me(None)
    (player,) = await players_of(request, [request.user])
    return Me(player)


@patch("/me", guards=[guards.player], responses=problems(409, 413))
async def change_me(request: Call[str], data: JSONBody[Changes]) -> Me:
    """Rename a guest, or declare an account to be a bot."""
    gateway, identities = gateway_of(request), gateway_of(request).identities
    await gateway.limits.spend(CHANGES, request.user)
    (identity,) = await identities.of([request.user])
    if data.bot and not identity.account:
        raise Refused("forbidden", "Only an account can declare itself a bot. Sign up first.")
    if data.bot is False and identity.kind == "bot":
        raise Refused("forbidden", "A bot's account stays one.")
    if data.name not in (None, identity.name):
        renamed = Identity(checked_name(data.name or ""), "guest")
        if identity.account or not await identities.remember(request.user, renamed):
            raise Refused("forbidden", "An account keeps its name.")
    if data.bot:
        await identities.remember(
            request.user, await gateway.bus.ask("records", DeclareBot(request.user), Identity)
        )
    return Me(*await players_of(request, [request.user]))


@delete("/me", guards=[guards.player], responses=problems(413))
async def delete_me(request: Call[str], data: JSONBody[Leaving | None] = None) -> Response[None]:
    """Erase the caller's name everywhere, and free it. Their games stay, under their id."""
    gateway, account = gateway_of(request), await account_of(request, request.user)
    if account:
        if data is None or data.password is None:
            raise Refused("forbidden", "Give your `password` to delete your account.")
        await confirm(request, account, data.password)
    await gateway.bus.ask(
        "records", Erase(request.user, account.password_hash if account else None), type(None)
    )
    with suppress(Unavailable):
        await gateway.bus.ask("matchmaking", LeaveQueue(request.user), Standing)
    await gateway.identities.erase(request.user)
    return Response(None, cookies=guards.cleared_cookies(request))


@get("/me/blocks", guards=[guards.player], responses=problems())
async def list_blocks(request: Call[str]) -> Blocks:
    """List the players that the caller has blocked."""
    return Blocks(await blocked_by(request))


@put("/me/blocks/{id:str}", status_code=204, guards=[guards.player], responses=problems(404))
async def block(request: Call[str], id: FromPath[str]) -> None:
    """Never be paired with this player. They are not told."""
    gateway = gateway_of(request)
    await gateway.limits.spend(CHANGES, request.user)
    if (await gateway.identities.existing(id)).kind == "house" or id == request.user:
        raise Refused("invalid_request", "You cannot block yourself, or one of the server's bots.")
    await gateway.bus.ask("records", SetBlock(request.user, id, True), type(None))


@delete("/me/blocks/{id:str}", guards=[guards.player], responses=problems(404))
async def unblock(request: Call[str], id: FromPath[str]) -> None:
    """Lift a block. Repeating it is harmless."""
    gateway = gateway_of(request)
    await gateway.limits.spend(CHANGES, request.user)
    if not is_id(id):
        raise Refused("not_found", "There is no such player.")
    await gateway.bus.ask("records", SetBlock(request.user, id, False), type(None))


async def blocked_by(call: Call[str]) -> list[Player]:
    return await players_of(call, await gateway_of(call).bus.ask("records", ListBlocks(call.user), list[str]))
