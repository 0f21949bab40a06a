"""The application: every route, and how errors and OpenAPI are served."""

from collections.abc import Awaitable
from importlib.metadata import version
from typing import Any

from litestar import Litestar, Request, Response, Router
from litestar.datastructures import CacheControlHeader, State
from litestar.enums import ScopeType
from litestar.exceptions import NotFoundException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from lettrine.errors import Unavailable
from lettrine.gateway.accounts import (
    blocks,
    devices,
    export,
    guests,
    me,
    recovery_codes,
    sign_in,
    sign_up_mode,
)
from lettrine.gateway.channel import socket as channel
from lettrine.gateway.chat import routes as chat
from lettrine.gateway.clubs import events as listed_events
from lettrine.gateway.clubs import lexicons as club_lexicons
from lettrine.gateway.clubs import members as club_members
from lettrine.gateway.clubs import routes as clubs
from lettrine.gateway.context import Gateway, gateway_of
from lettrine.gateway.downloads import routes as downloads
from lettrine.gateway.duplicates import files as room_files
from lettrine.gateway.duplicates import lists as room_lists
from lettrine.gateway.duplicates import reading as room_reading
from lettrine.gateway.duplicates import routes as rooms
from lettrine.gateway.duplicates import socket as room_socket
from lettrine.gateway.entered_games import routes as entered_games
from lettrine.gateway.games import events as game_events
from lettrine.gateway.games import house_words
from lettrine.gateway.games import routes as games
from lettrine.gateway.games import socket as game_socket
from lettrine.gateway.lexicons import routes as lexicons
from lettrine.gateway.matchmaking import invitations, queue
from lettrine.gateway.moderation import activity, acts, reports, sign_ups, upkeep
from lettrine.gateway.moderation import lexicons as server_lexicons
from lettrine.gateway.moderation import players as moderated_players
from lettrine.gateway.monitoring import health, metrics
from lettrine.gateway.notifications import routes as notifications
from lettrine.gateway.players import routes as players
from lettrine.gateway.players import statistics
from lettrine.gateway.puzzles import routes as puzzles
from lettrine.gateway.reviews import analyses
from lettrine.gateway.reviews import routes as reviews
from lettrine.gateway.tournaments import reading as tournament_reading
from lettrine.gateway.tournaments import routes as tournaments
from lettrine.gateway.tournaments import socket as tournament_socket
from lettrine.gateway.training import routes as training
from lettrine.gateway.transport.bodies import MAX_BODY_BYTES, Call
from lettrine.gateway.transport.problems import problem_response
from lettrine.streams.tracing import begin_trace
from lettrine.web.routes import not_found_page, page_routes

API_MODULES = (
    *(guests, sign_in, me, blocks, export, players, statistics),
    *(games, game_events, game_socket, house_words, channel, chat),
    *(rooms, room_reading, room_socket, room_files, room_lists),
    *(tournaments, tournament_reading, tournament_socket, clubs, club_members, listed_events),
    *(queue, invitations, downloads, lexicons, club_lexicons, training),
    *(reviews, analyses, entered_games, puzzles),
    *(devices, recovery_codes, sign_up_mode, notifications),
    *(reports, moderated_players, activity, acts, sign_ups, server_lexicons, upkeep),
)
"""Each has its `ROUTES`."""


def create_app(gateway: Gateway) -> Litestar:
    api = Router(
        "/api/v1",
        route_handlers=[route for module in API_MODULES for route in module.ROUTES],
        request_class=Call,
        cache_control=CacheControlHeader(no_store=True),
    )
    return Litestar(
        [api, health.health, health.ready, metrics.metrics, *page_routes()],
        state=State({"gateway": gateway}),
        exception_handlers={Exception: _answer_error},
        request_max_body_size=MAX_BODY_BYTES,
        response_headers={"X-Content-Type-Options": "nosniff"},
        openapi_config=_openapi(),
        logging_config=None,
        middleware=[_traced],
    )


def _traced(app: ASGIApp) -> ASGIApp:
    """Give each request the id that every service logs it under, and tell its caller."""

    def traced(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] != ScopeType.HTTP:
            return app(scope, receive, send)
        header = b"x-request-id", begin_trace().encode()

        async def send_with_id(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], header]
            await send(message)

        return app(scope, receive, send_with_id)

    return traced


def _answer_error(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    if isinstance(error, NotFoundException) and not request.scope["path"].startswith("/api/"):
        return not_found_page(request)
    if isinstance(error, Unavailable):
        gateway_of(request).bus.counters.count("requests_unavailable")
    return problem_response(request, error)


def _openapi() -> OpenAPIConfig:
    return OpenAPIConfig(
        title="Lettrine",
        version=version("lettrine"),
        description=(
            "There are also four WebSockets: a game's, at `/api/v1/games/{id}/live?after=N&hash=H`, "
            "a duplicate room's, at `/api/v1/duplicates/{id}/live`, "
            "a tournament's, at `/api/v1/tournaments/{id}/live`, "
            "and the caller's channel, at `/api/v1/me/live`."
        ),
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, _method, _path: handler.handler_name,
        components=Components(security_schemes={"token": SecurityScheme(type="http", scheme="bearer")}),
        security=[{"token": []}, {}],
        # Litestar's documentation pages load from other hosts.
        render_plugins=[JsonRenderPlugin()],
    )
