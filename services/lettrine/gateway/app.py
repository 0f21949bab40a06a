"""The application: every route, and how errors and OpenAPI are served."""

from importlib.metadata import version
from typing import Any

from litestar import Litestar, Request, Response, Router
from litestar.datastructures import CacheControlHeader, State
from litestar.exceptions import NotFoundException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme

from lettrine.gateway.api import games, guests, health, lexicons, queue, records
from lettrine.gateway.bodies import Call
from lettrine.gateway.context import Gateway
from lettrine.gateway.limits import MAX_BODY_BYTES
from lettrine.gateway.live.socket import live
from lettrine.gateway.pages.routes import not_found_page, page_routes
from lettrine.gateway.problems import problem_response


def create_app(gateway: Gateway) -> Litestar:
    api = Router(
        "/api/v1",
        route_handlers=[
            guests.create_guest,
            guests.show_me,
            games.create_game,
            games.join_game,
            games.abort_game,
            games.take_turn,
            games.claim_game,
            games.show_game,
            games.list_events,
            live,
            records.download_log,
            records.download_gcg,
            records.show_sheet,
            records.show_audit,
            records.read_sheet,
            lexicons.list_lexicons,
            lexicons.check_word,
            queue.enter_queue,
            queue.poll_queue,
            queue.leave_queue,
            queue.list_pools,
        ],
        request_class=Call,
        cache_control=CacheControlHeader(no_store=True),
    )
    return Litestar(
        [api, health.health, *page_routes()],
        state=State({"gateway": gateway}),
        exception_handlers={Exception: _answer_error},
        request_max_body_size=MAX_BODY_BYTES,
        response_headers={"X-Content-Type-Options": "nosniff"},
        openapi_config=_openapi(),
        logging_config=None,
    )


def _answer_error(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    if isinstance(error, NotFoundException) and not request.scope["path"].startswith("/api/"):
        return not_found_page(request)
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
