"""The players that the caller never wants to meet."""

from litestar import delete, get, put
from litestar.params import FromPath
from msgspec import Struct

from lettrine.errors import Refused
from lettrine.gateway.accounts import guards
from lettrine.gateway.accounts.limits import CHANGES
from lettrine.gateway.context import gateway_of
from lettrine.gateway.players.routes import Player, players_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages.accounts import ListBlocks, SetBlock
from lettrine.messages.ids import checked_player_id


class Blocks(Struct, frozen=True):
    players: list[Player]


@get("/me/blocks", guards=[guards.player], responses=problems())
async def list_blocks(request: Call[str]) -> Blocks:
    """List the players that the caller has blocked."""
    return Blocks(await blocked_by(request))


@put("/me/blocks/{id:str}", status_code=204, guards=[guards.player], responses=problems(404))
async def block(request: Call[str], id: FromPath[str]) -> None:
    """Never be paired with this player. They are not told."""
    gateway = gateway_of(request)
    await gateway.rates.spend(CHANGES, request.user)
    if (await gateway.identities.existing(id)).kind == "house" or id == request.user:
        raise Refused("invalid_request", "You cannot block yourself, or one of the server's bots.")
    await gateway.bus.ask(SetBlock(request.user, id, True))


@delete("/me/blocks/{id:str}", guards=[guards.player], responses=problems(404))
async def unblock(request: Call[str], id: FromPath[str]) -> None:
    """Lift a block. Repeating it is harmless."""
    gateway = gateway_of(request)
    await gateway.rates.spend(CHANGES, request.user)
    await gateway.bus.ask(SetBlock(request.user, checked_player_id(id), False))


async def blocked_by(call: Call[str]) -> list[Player]:
    return await players_of(call, await gateway_of(call).bus.ask(ListBlocks(call.user)))


ROUTES = (list_blocks, block, unblock)
