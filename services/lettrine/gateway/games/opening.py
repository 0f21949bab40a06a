"""What every request that gives a player one more game has in common: limits, and a renewed token."""

import hashlib

from lettrine.gateway.accounts import guards
from lettrine.gateway.context import Gateway, gateway_of
from lettrine.gateway.games.limits import BOT_GAMES, DAILY_GAMES, MAX_OPEN_GAMES
from lettrine.gateway.transport.bodies import Call
from lettrine.messages.ids import new_id
from lettrine.messages.views import View
from lettrine.request import Request
from lettrine.streams import keys

REPEAT_SECONDS = 600


def most_open(gateway: Gateway) -> int | None:
    return MAX_OPEN_GAMES if gateway.rates.enforced else None


async def count_new_game(call: Call[str], with_bots: bool) -> None:
    rates = gateway_of(call).rates
    await rates.spend(DAILY_GAMES, guards.address_of(call))
    if with_bots:
        await rates.spend(BOT_GAMES, call.user)


async def open_game(call: Call[str], request: Request[View]) -> View:
    identities = gateway_of(call).identities
    view = await gateway_of(call).bus.ask(request)
    identities.renew(call.user, guards.token_of(call))
    return await identities.named_view(view)


async def id_for_repeatable(call: Call[str], request: bytes) -> tuple[str, bool]:
    """Return the id of the game that `request` creates, and whether it has been sent before."""
    key, new = keys.creation(call.user, hashlib.sha256(request).hexdigest()[:32]), new_id()
    earlier = await gateway_of(call).store.call("SET", key, new, "NX", "GET", "EX", REPEAT_SECONDS)
    return (earlier.decode(), True) if earlier else (new, False)
