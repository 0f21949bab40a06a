"""Whether a game can be played."""

from typing import Literal

from litestar import get
from msgspec import Struct

from lettrine.gateway.bodies import Call
from lettrine.gateway.context import gateway_of
from lettrine.gateway.heartbeat import beat
from lettrine.gateway.problems import problems


class Health(Struct, frozen=True):
    status: Literal["ok"]


@get("/health", responses=problems())
async def health(request: Call[None]) -> Health:
    """200 only when Redis takes writes, and the game, dictionary, scoring and bag services answer."""
    await beat(gateway_of(request).bus)
    return Health("ok")
