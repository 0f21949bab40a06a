"""What the routes work with."""

import asyncio
from typing import Any

from litestar.connection import ASGIConnection

from lettrine.eventstore.hub import Hub
from lettrine.eventstore.pacing import Pacer
from lettrine.gateway.accounts.identities import Identities
from lettrine.gateway.accounts.token_revocation import TokenRevocation
from lettrine.gateway.chat.presence import Presence
from lettrine.gateway.chat.updates import TableUpdates
from lettrine.gateway.downloads.rendered import Rendered
from lettrine.gateway.duplicates.counts import RoomCounter
from lettrine.gateway.moderation.online import Online
from lettrine.gateway.monitoring.heartbeat import HeartbeatSender
from lettrine.gateway.monitoring.proxy import Proxy
from lettrine.gateway.notifications.subscriptions import Subscriptions
from lettrine.gateway.tournaments.overviews import Overviews
from lettrine.gateway.transport.capacity import Capacity
from lettrine.gateway.transport.rates import Rates
from lettrine.runtime.settings import Settings
from lettrine.streams.bus import Bus
from lettrine.streams.client import Client

Connection = ASGIConnection[Any, Any, Any, Any]


class Gateway:
    def __init__(self, settings: Settings, store: Client, bus: Bus) -> None:
        limited = settings.rate_limits == "on"
        self.settings = settings
        self.store = store
        self.bus = bus
        self.rates = Rates(bus, limited)
        self.capacity = Capacity(limited)
        self.identities = Identities(store, bus)
        self.token_revocation = TokenRevocation(self.identities.tokens)
        self.hub = Hub()
        self.pacer = Pacer()
        self.rendered = Rendered()
        self.reading_a_list = asyncio.Lock()
        self.presence = Presence(bus)
        self.online = Online(bus, self.hub, self.presence, self.capacity)
        self.subscriptions = Subscriptions(store)
        self.table_updates = TableUpdates(bus, self.presence)
        self.room_counter = RoomCounter(bus)
        self.overviews = Overviews(bus, self.hub, self.identities)
        self.heartbeat = HeartbeatSender(
            bus, Proxy(settings.proxy_address) if settings.proxy_address else None
        )


def gateway_of(connection: Connection) -> Gateway:
    gateway: Gateway = connection.app.state["gateway"]
    return gateway
