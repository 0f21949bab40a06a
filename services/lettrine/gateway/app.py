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

from lettrine.gateway.api import (
    accounts,
    export,
    games,
    guests,
    health,
    lexicons,
    lobby,
    me,
    metrics,
    players,
    queue,
    records,
    reviews,
    table,
)
from lettrine.gateway.bodies import Call
from lettrine.gateway.context import Gateway, gateway_of
from lettrine.gateway.limits import MAX_BODY_BYTES
from lettrine.gateway.live.socket import live
from lettrine.gateway.problems import problem_response
from lettrine.streams.connection import Unavailable
from lettrine.streams.tracing import begin_trace
from lettrine.web.routes import not_found_page, page_routes


def create_app(gateway: Gateway) -> Litestar:
    api = Router(
        "/api/v1",
        route_handlers=[
            guests.create_guest,
            accounts.sign_up,
            accounts.sign_in,
            accounts.sign_out,
            accounts.change_password,
            me.show_me,
            me.change_me,
            me.delete_me,
            me.list_blocks,
            me.block,
            me.unblock,
            export.export_me,
            players.show_player,
            players.list_past_games,
            players.show_chart,
            players.show_leaderboard,
            players.show_game_ratings,
            games.create_game,
            games.join_game,
            games.abort_game,
            games.take_turn,
            games.claim_game,
            games.show_game,
            games.list_events,
            live,
            lobby.list_my_games,
            lobby.list_games,
            lobby.create_challenge,
            lobby.offer_rematch,
            table.show_table,
            table.say,
            reviews.review_game,
            reviews.review_file,
            reviews.show_review,
            reviews.show_hints,
            records.download_log,
            records.download_gcg,
            records.show_sheet,
            records.show_audit,
            records.read_sheet,
            lexicons.list_lexicons,
            lexicons.check_word,
            lexicons.list_two_letter_words,
            queue.enter_queue,
            queue.poll_queue,
            queue.leave_queue,
            queue.list_pools,
        ],
        request_class=Call,
        cache_control=CacheControlHeader(no_store=True),
    )
    return Litestar(
        [api, health.health, metrics.metrics, *page_routes()],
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
        gateway_of(request).bus.tally.count("requests_unavailable")
    return problem_response(request, error)


def _openapi() -> OpenAPIConfig:
    return OpenAPIConfig(
        title="Lettrine",
        version=version("lettrine"),
        description="Games are also live on a WebSocket, at `/api/v1/games/{id}/live?after=N&hash=H`.",
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, _method, _path: handler.handler_name,
        components=Components(security_schemes={"token": SecurityScheme(type="http", scheme="bearer")}),
        security=[{"token": []}, {}],
        # Litestar's documentation pages load from other hosts.
        render_plugins=[JsonRenderPlugin()],
    )
