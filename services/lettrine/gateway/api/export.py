"""All that the server holds on the caller, as one JSON file."""

from collections.abc import AsyncIterator

from litestar import get
from litestar.response import Stream
from msgspec import Struct

from lettrine.gateway import guards
from lettrine.gateway.api.accounts import account_of
from lettrine.gateway.api.me import blocked_by
from lettrine.gateway.api.players import MAX_PAGE, History, Player, Profile, history_of, profile_of
from lettrine.gateway.bodies import Call
from lettrine.gateway.context import gateway_of
from lettrine.gateway.limits import EXPORTS
from lettrine.gateway.problems import problems
from lettrine.streams import keys
from lettrine.streams.envelopes import encode


class Held(Struct, frozen=True):
    """All but `games`, which has no bound. `sign_ins` are the times at which each was last renewed."""

    player: Profile
    signed_up_at: int | None
    sign_ins: list[int]
    address_digests: list[str]
    blocks: list[Player]
    opened_games: list[str]
    invitations: list[str]


@get("/me/export", media_type="application/json", guards=[guards.player], responses=problems())
async def export_me(request: Call[str]) -> Stream:
    """Download the caller's profile, sign-ins, blocks and every past game."""
    gateway, player = gateway_of(request), request.user
    await gateway.limits.spend(EXPORTS, player)
    account = await account_of(request, player)
    held = Held(
        await profile_of(request, player),
        account.created_at if account else None,
        await gateway.identities.sign_ins.last_uses(player),
        await gateway.identities.members(keys.addresses(player)),
        await blocked_by(request),
        await gateway.identities.members(keys.open_games(player)),
        await gateway.identities.members(keys.invitations(player)),
    )
    saved_as = {"Content-Disposition": f'attachment; filename="lettrine-{player}.json"'}
    first = await history_of(request, player, None, MAX_PAGE)
    return Stream(_chunks(request, held, first), media_type="application/json", headers=saved_as)


async def _chunks(call: Call[str], held: Held, page: History) -> AsyncIterator[bytes]:
    """A failure on the way cuts the JSON short, so a part cannot be taken for the whole."""
    yield encode(held)[:-1] + b',"games":' + encode(page.games)[:-1]
    while page.next:
        page = await history_of(call, call.user, page.next, MAX_PAGE)
        yield b"," + encode(page.games)[1:-1]
    yield b"]}"
