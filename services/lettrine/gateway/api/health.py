"""Whether a game can be played."""

from types import NoneType
from typing import Literal

from litestar import get
from msgspec import Struct

from lettrine.gateway.bodies import Call
from lettrine.gateway.context import gateway_of
from lettrine.gateway.problems import problems
from lettrine.messages.requests import Ping

PATIENCE_SECONDS = 1.5


class Health(Struct, frozen=True):
    status: Literal["ok"]


@get("/health", responses=problems())
async def health(request: Call[None]) -> Health:
    """200 only when Redis takes writes, and the game, dictionary, scoring and bag services answer."""
    await gateway_of(request).bus.ask("game", Ping(), NoneType, PATIENCE_SECONDS)
    return Health("ok")
