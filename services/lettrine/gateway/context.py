"""What the routes work with."""

from dataclasses import dataclass
from typing import Any

from litestar.connection import ASGIConnection

from lettrine.gateway.heartbeat import Heartbeat
from lettrine.gateway.identities import Identities
from lettrine.gateway.limits import Limits
from lettrine.gateway.live.capacity import Capacity
from lettrine.gateway.live.holders import Holders
from lettrine.gateway.live.hub import Hub
from lettrine.gateway.open_games import OpenGames
from lettrine.gateway.tables import Tables
from lettrine.runtime.settings import Settings
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client

Connection = ASGIConnection[Any, Any, Any, Any]


@dataclass(frozen=True)
class Gateway:
    settings: Settings
    store: Client
    bus: Bus
    heartbeat: Heartbeat
    tables: Tables
    identities: Identities
    limits: Limits
    open_games: OpenGames
    hub: Hub
    holders: Holders
    capacity: Capacity


def gateway_of(connection: Connection) -> Gateway:
    gateway: Gateway = connection.app.state["gateway"]
    return gateway
