"""The one mapping from errors to HTTP."""

from typing import Any

import structlog
from litestar import Request, Response
from litestar.exceptions import HTTPException, ValidationException
from litestar.openapi.datastructures import ResponseSpec
from msgspec import Struct

from lettrine.errors import About, Code, Refused, Unavailable
from lettrine.gateway.transport.bodies import MAX_BODY_BYTES

log = structlog.get_logger(__name__)

MEDIA_TYPE = "application/problem+json"

_CODES: dict[int, tuple[Code, ...]] = {
    400: ("invalid_request",),
    401: ("unauthenticated",),
    403: ("not_a_player", "forbidden"),
    404: ("not_found",),
    409: (
        "not_your_turn",
        "stale_turn",
        "id_reused",
        "game_full",
        "game_not_started",
        "game_over",
        "game_in_progress",
        "too_early",
        "round_closed",
        "nothing_to_challenge",
        "name_taken",
    ),
    413: ("too_large",),
    422: (
        "tiles_not_on_rack",
        "off_board",
        "square_taken",
        "not_in_line",
        "gap",
        "centre_not_covered",
        "too_short",
        "not_connected",
        "invalid_words",
        "bag_too_small",
        "impossible_position",
    ),
    429: ("rate_limited",),
}
STATUSES = {code: status for status, codes in _CODES.items() for code in codes}


class Problem(Struct, frozen=True, omit_defaults=True):
    """`code` is stable. `words` comes with `invalid_words`, and `about` with a fault in a position."""

    status: int
    code: str
    detail: str
    words: tuple[str, ...] | None = None
    about: About | None = None


def too_large(limit: int) -> Refused:
    return Refused("too_large", f"Send at most {limit // 1024:,} KB.")


def problem_of(error: Exception) -> Problem:
    match error:
        case Refused():
            return Problem(STATUSES[error.code], error.code, error.detail, error.words or None, error.about)
        case Unavailable():
            log.debug("unavailable", cause=str(error))
            return Problem(503, "unavailable", "The server could not finish this. Send it again, unchanged.")
        case ValidationException(extra=list(faults)):
            causes = "; ".join(f"{fault.get('key', 'body')}: {fault.get('message')}" for fault in faults)
            return Problem(400, "invalid_request", causes)
        case HTTPException(status_code=404):
            return Problem(404, "not_found", "There is nothing at this address.")
        case HTTPException() if error.status_code < 500:
            return Problem(error.status_code, "invalid_request", error.detail)
        case _:
            log.error("a request failed", exc_info=error)
            return Problem(500, "internal_error", "The server made a mistake, and has logged it.")


def problem_response(request: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    if isinstance(error, HTTPException) and error.status_code == 413:
        error = too_large(request.route_handler.resolve_request_max_body_size() or MAX_BODY_BYTES)
    problem = problem_of(error)
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if problem.status in (429, 503):
        headers["Retry-After"] = str(error.retry_after if isinstance(error, Refused) else 1)
    if problem.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    return Response(problem, status_code=problem.status, media_type=MEDIA_TYPE, headers=headers)


def problems(*statuses: int) -> dict[int, ResponseSpec]:
    """Describe a route's errors for OpenAPI: these, and those that any route can give."""
    codes: dict[int, tuple[str, ...]] = {**_CODES, 503: ("unavailable",)}
    return {
        status: ResponseSpec(Problem, False, ", ".join(codes[status]), MEDIA_TYPE)
        for status in sorted({400, 401, 403, 429, 503, *statuses})
    }
