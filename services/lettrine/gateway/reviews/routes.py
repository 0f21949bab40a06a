"""Reviews of games that are over, and hints against bots."""

import hashlib
from contextlib import suppress
from typing import Annotated

import msgspec
from litestar import get, post
from litestar.params import FromPath, PathParameter, QueryParameter
from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.formats.sheet import Sheet
from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.downloads.routes import sheet_json, uploaded_sheet, view_if_over
from lettrine.gateway.reviews.limits import HINTS, REVIEWS
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.messages.dictionary import FindLexicon
from lettrine.messages.ids import checked_game_id
from lettrine.messages.reviews import MAX_REVIEWED_TURNS, Hints, Review, ShowReview, StartReview, SuggestMoves
from lettrine.messages.sizes import MAX_UPLOAD_BYTES
from lettrine.streams.envelopes import encode

Short = Annotated[str, PathParameter(max_length=100)]


@post("/games/{id:str}/review", status_code=202, guards=[guards.anyone], responses=problems(404, 409, 413))
async def review_game(request: Call[str | None], id: FromPath[str]) -> Review:
    """Start the review of a game that is over, or find it. Follow it at `/reviews/{id}`."""
    view = await view_if_over(request, id)
    _check_length(view.turn)
    return await _start(request, msgspec.json.decode(await sheet_json(request, view), type=Sheet), None)


@post(
    "/reviews",
    status_code=202,
    guards=[guards.anyone],
    responses=problems(404, 413),
    request_max_body_size=MAX_UPLOAD_BYTES,
)
async def review_file(
    request: Call[str | None], lexicon: Annotated[str | None, QueryParameter(max_length=100)] = None
) -> Review:
    """Start the review of a log or a GCG file, sent as the body: in `lexicon`, or in its language's."""
    sheet = await uploaded_sheet(request)
    _check_length(sheet.turns)
    return await _start(request, replace(sheet, lexicon_sha256=None) if lexicon else sheet, lexicon)


@get("/reviews/{id:str}", guards=[guards.anyone], responses=problems(404))
async def show_review(request: Call[str | None], id: Short) -> Review:
    """Show a review's progress, and at last its findings."""
    return await gateway_of(request).bus.ask(ShowReview(id))


@get("/games/{id:str}/hints", guards=[guards.player], responses=problems(404, 409))
async def show_hints(request: Call[str], id: FromPath[str]) -> Hints:
    """Suggest moves, on one's own turn in an unrated game against bots alone."""
    gateway = gateway_of(request)
    await gateway.rates.spend(HINTS, request.user)
    return await gateway.bus.ask(SuggestMoves(checked_game_id(id), request.user))


def _check_length(turns: int) -> None:
    if turns > MAX_REVIEWED_TURNS:
        raise Refused("too_large", f"A review takes a game of at most {MAX_REVIEWED_TURNS} turns.")


async def _start(request: Call[str | None], sheet: Sheet, lexicon: str | None) -> Review:
    gateway = gateway_of(request)
    found = await gateway.bus.ask(FindLexicon(lexicon or sheet.language))
    if found.language != sheet.language:
        raise Refused("invalid_request", f"This game needs a lexicon of the language {sheet.language}.")
    review = hashlib.sha256(encode((sheet, found))).hexdigest()[:32]
    with suppress(Refused):
        return await gateway.bus.ask(ShowReview(review))
    await gateway.rates.spend(REVIEWS, request.user or guards.address_of(request))
    return await gateway.bus.ask(StartReview(review, sheet, found))


ROUTES = (
    review_game,
    review_file,
    show_review,
    show_hints,
)
