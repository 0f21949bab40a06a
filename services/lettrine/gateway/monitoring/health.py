"""Whether a game can be played, and whether this gateway serves."""

from typing import Any, Literal

from litestar import Request, get
from msgspec import Struct

from lettrine.gateway.context import gateway_of
from lettrine.gateway.transport.problems import problems


class Health(Struct, frozen=True):
    status: Literal["ok"]


@get("/health", responses=problems())
async def health(request: Request[Any, Any, Any]) -> Health:
    """200 only when Redis takes writes, and the game, dictionary, scoring and bag services answer."""
    await gateway_of(request).heartbeat.check()
    return Health("ok")


@get("/ready", include_in_schema=False)
async def ready() -> Health:
    """200 while this gateway serves, whatever the rest does.

    For a load balancer: `/health` fails on every gateway at once, which would leave none to say why.
    """
    return Health("ok")
