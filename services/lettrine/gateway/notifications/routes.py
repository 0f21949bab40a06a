"""The caller's subscription, and what the workers need to know to use it."""

import asyncio
from contextlib import suppress
from typing import Annotated

from litestar import delete, get, put
from litestar.params import JSONBody
from msgspec import Meta, Struct

from lettrine.errors import Unavailable
from lettrine.gateway.accounts import guards
from lettrine.gateway.accounts.limits import CHANGES
from lettrine.gateway.accounts.tokens import token_hash
from lettrine.gateway.context import Gateway, gateway_of
from lettrine.gateway.notifications.browser_keys import check_keys
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages.notifications import (
    Addressee,
    FindAddressee,
    MessageLanguage,
    ShowPublicKey,
    Subscription,
    WatchDeadlines,
)
from lettrine.messages.push_addresses import checked_push_origin

KEY_SECONDS = 15
"""The first request has a worker load the libraries."""
BRIEF_SECONDS = 1

Key = Annotated[str, Meta(max_length=100)]


class PushKey(Struct, frozen=True):
    """What a browser takes as `applicationServerKey`, in base64url."""

    key: str


class BrowserKeys(Struct, frozen=True):
    p256dh: Key
    auth: Key


class NewSubscription(Struct, frozen=True):
    """A browser's `PushSubscription` as JSON, and the language of its messages."""

    endpoint: str
    keys: BrowserKeys
    language: MessageLanguage = "en"


class OwnSubscription(Struct, frozen=True):
    """Both are null unless the caller's token has one."""

    endpoint: str | None
    language: MessageLanguage | None


@get("/push-key", guards=[guards.player], responses=problems())
async def show_push_key(request: Call[str]) -> PushKey:
    """Give the server's public VAPID key."""
    gateway = gateway_of(request)
    await gateway.rates.spend(CHANGES, request.user)
    return PushKey(await gateway.bus.ask(ShowPublicKey(), KEY_SECONDS))


@get("/me/subscription", guards=[guards.player], responses=problems())
async def show_subscription(request: Call[str]) -> OwnSubscription:
    """Say where this device's notifications go."""
    own = (await gateway_of(request).subscriptions.of(request.user)).get(token_hash(guards.token_of(request)))
    return OwnSubscription(own.endpoint, own.language) if own else OwnSubscription(None, None)


@put("/me/subscription", status_code=204, guards=[guards.player], responses=problems(413))
async def subscribe(request: Call[str], data: JSONBody[NewSubscription]) -> None:
    """Have this device notified, until its token ends. It takes the place of the token's last one."""
    gateway = gateway_of(request)
    await gateway.rates.spend(CHANGES, request.user)
    checked_push_origin(data.endpoint, gateway.settings.push_hosts)
    check_keys(data.keys.p256dh, data.keys.auth)
    is_first = not await gateway.subscriptions.of(request.user)
    p256dh, auth = data.keys.p256dh.rstrip("="), data.keys.auth.rstrip("=")
    subscription = Subscription(data.endpoint, p256dh, auth, data.language)
    await gateway.subscriptions.put(guards.token_of(request), subscription)
    if is_first:
        with suppress(Unavailable):
            await gateway.bus.ask(WatchDeadlines(request.user), BRIEF_SECONDS)


@delete("/me/subscription", guards=[guards.player], responses=problems())
async def unsubscribe(request: Call[str]) -> None:
    """Stop this device's notifications. Repeating it is harmless."""
    gateway = gateway_of(request)
    await gateway.rates.spend(CHANGES, request.user)
    await gateway.subscriptions.end(guards.token_of(request))


async def find_addressee(gateway: Gateway, request: FindAddressee) -> Addressee:
    subscriptions, looking, names = await asyncio.gather(
        gateway.subscriptions.of(request.player),
        gateway.presence.is_connected(request.game, request.player),
        gateway.identities.names(request.others),
    )
    if not subscriptions:
        await gateway.subscriptions.unlist_if_none(request.player)
    return Addressee(list(subscriptions.values()), looking, names)


ROUTES = (show_push_key, show_subscription, subscribe, unsubscribe)
