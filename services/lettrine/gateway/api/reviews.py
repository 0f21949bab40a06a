"""Reviews of games that are over, and hints against bots."""

import hashlib
from contextlib import suppress
from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, PathParameter, QueryParameter
from msgspec.structs import replace

from lettrine.formats.log_sheet import sheet_of_log
from lettrine.formats.sheet import Sheet
from lettrine.gateway import guards
from lettrine.gateway.api.records import log_of, uploaded_sheet
from lettrine.gateway.bodies import Call
from lettrine.gateway.context import gateway_of
from lettrine.gateway.limits import HINTS, REVIEWS
from lettrine.gateway.problems import problems
from lettrine.lexicons.info import LexiconInfo
from lettrine.messages.ids import checked_game_id
from lettrine.messages.requests import FindLexicon
from lettrine.messages.reviews import MAX_REVIEWED_TURNS, Hints, Review, ShowReview, StartReview, SuggestMoves
from lettrine.messages.sizes import MAX_UPLOAD_BYTES
from lettrine.rules.board import PREMIUMS
from lettrine.rules.refusal import Refused
from lettrine.rules.tiles import TILE_SETS
from lettrine.streams.envelopes import encode

Short = Annotated[str, PathParameter(max_length=100)]


@post("/games/{id:str}/review", status_code=202, guards=[guards.anyone], responses=problems(404, 409, 413))
async def review_game(request: Call[str | None], id: FromPath[str]) -> Review:
    """Start the review of a game that is over, or find it. Follow it at `/reviews/{id}`."""
    return await _start(request, sheet_of_log(await log_of(request, id)), None)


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
    return await _start(request, replace(sheet, lexicon_sha256=None) if lexicon else sheet, lexicon)


@get("/reviews/{id:str}", guards=[guards.anyone], responses=problems(404))
async def show_review(request: Call[str | None], id: Short) -> Review:
    """Show a review's progress, and at last its findings."""
    return await gateway_of(request).bus.ask("workers", ShowReview(id), Review)


@get("/games/{id:str}/hints", guards=[guards.player], responses=problems(404, 409))
async def show_hints(request: Call[str], id: FromPath[str]) -> Hints:
    """Suggest moves, on one's own turn in an unrated game against bots alone."""
    gateway = gateway_of(request)
    await gateway.limits.spend(HINTS, request.user)
    return await gateway.bus.ask("workers", SuggestMoves(checked_game_id(id), request.user), Hints)


async def _start(request: Call[str | None], sheet: Sheet, lexicon: str | None) -> Review:
    gateway = gateway_of(request)
    if len(sheet.entries) > MAX_REVIEWED_TURNS:
        raise Refused("too_large", f"A review takes a game of at most {MAX_REVIEWED_TURNS} turns.")
    if (sheet.tiles, sheet.premiums) != (TILE_SETS[sheet.language], PREMIUMS):
        raise Refused("invalid_request", "A review needs the standard tiles and board.")
    found = await gateway.bus.ask("dictionary", FindLexicon(lexicon or sheet.language), LexiconInfo)
    if found.language != sheet.language:
        raise Refused("invalid_request", f"This game needs a lexicon of the language {sheet.language}.")
    review = hashlib.sha256(encode((sheet, found))).hexdigest()[:32]
    with suppress(Refused):
        return await gateway.bus.ask("workers", ShowReview(review), Review)
    await gateway.limits.spend(REVIEWS, request.user or guards.address_of(request))
    return await gateway.bus.ask("workers", StartReview(review, sheet, found), Review)
