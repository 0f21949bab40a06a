"""Listing a game's events."""

from typing import Annotated

import msgspec
from litestar import Response, get
from litestar.params import FromPath, QueryParameter
from msgspec import Struct

from lettrine.errors import Conflict, Unavailable
from lettrine.eventstore.backlog import Backlog, pages
from lettrine.gateway.accounts import guards
from lettrine.gateway.context import Gateway, gateway_of
from lettrine.gateway.games.routes import MAX_VERSION, ask_view
from lettrine.gateway.transport.bodies import Call, ready_json
from lettrine.gateway.transport.problems import problems
from lettrine.messages.game import ListEvents, ShowGame
from lettrine.messages.ids import checked_game_id
from lettrine.messages.views import SeenEvent, SeenJoined
from lettrine.streams.envelopes import encode


class Events(Struct, frozen=True):
    events: list[SeenEvent]


@get("/games/{id:str}/events", guards=[guards.anyone], responses=problems(404))
async def list_events(
    request: Call[str | None],
    id: FromPath[str],
    after: Annotated[int, QueryParameter(ge=0, le=MAX_VERSION)] = 0,
) -> Response[Events]:
    """List the events after version `after`, as the caller may see them."""
    gateway, game = gateway_of(request), checked_game_id(id)
    first = await gateway.bus.ask(ListEvents(game, request.user, after))
    if not first.more:
        return ready_json(await _body_of(gateway, [first]))

    async def read_all_pages() -> bytes:
        found = pages(
            lambda since: gateway.bus.ask(ListEvents(game, request.user, since)), after, gateway.pacer
        )
        try:
            return await _body_of(gateway, [page async for page in found])
        except Conflict:
            raise Unavailable("a failover has changed the game") from None

    view = await ask_view(request, ShowGame(game, request.user))
    return ready_json(
        await gateway.rendered.once(view, f"events after {after} for {first.seat}", read_all_pages)
    )


async def _body_of(gateway: Gateway, backlogs: list[Backlog]) -> bytes:
    texts = [
        encode(await gateway.identities.named_join(msgspec.json.decode(event.text, type=SeenJoined)))
        if event.unnamed
        else bytes(event.text)
        for backlog in backlogs
        for event in backlog.events
    ]
    return b'{"events":[%b]}' % b",".join(texts)


ROUTES = (list_events,)
