"""Reviews of games that are over, and hints against bots."""

import hashlib
from typing import Annotated

import msgspec
from litestar import get, post
from litestar.params import FromPath, PathParameter, QueryParameter
from msgspec.structs import replace

from lettrine.errors import Refused, Unavailable
from lettrine.formats.sheet import Sheet
from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.downloads.routes import sheet_json, uploaded_sheet, view_if_over
from lettrine.gateway.lexicons.routes import clubs_of_caller
from lettrine.gateway.reviews.limits import HINTS, REVIEWS
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.lexicons.club_lists import club_of
from lettrine.lexicons.info import LexiconInfo
from lettrine.messages.chosen_lexicon import check_lexicon_access
from lettrine.messages.dictionary import FindLexicon, ListHolders
from lettrine.messages.ids import checked_game_id, review_id
from lettrine.messages.reviews import MAX_REVIEWED_TURNS, Hints, Review, ShowReview, StartReview, SuggestMoves
from lettrine.messages.sizes import MAX_UPLOAD_BYTES
from lettrine.streams.envelopes import encode

Short = Annotated[str, PathParameter(max_length=100)]


@post("/games/{id:str}/review", status_code=202, guards=[guards.anyone], responses=problems(404, 409, 413))
async def review_game(request: Call[str | None], id: FromPath[str]) -> Review:
    """Start the review of a game that is over, or find it. Follow it at `/reviews/{id}`."""
    view = await view_if_over(request, id)
    await check_lexicon_access(gateway_of(request).bus, view.lexicon, request.user)
    _check_length(view.turn)
    review = review_id(view.id)
    if found := await _find(request, review):
        return found
    await _count_review(request)
    sheet = msgspec.json.decode(await sheet_json(request, view), type=Sheet)
    lexicon = await _lexicon_for(request, sheet, None)
    return await gateway_of(request).bus.ask(
        StartReview(
            review, sheet, lexicon, request.user, guards.address_of(request), view.id, not view.private
        )
    )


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
    sheet = replace(sheet, lexicon_sha256=None) if lexicon else await _with_allowed_list(request, sheet)
    chosen = await _lexicon_for(request, sheet, lexicon)
    review = hashlib.sha256(encode((sheet, chosen))).hexdigest()[:32]
    if found := await _find(request, review):
        return found
    await _count_review(request)
    return await gateway_of(request).bus.ask(
        StartReview(review, sheet, chosen, request.user, guards.address_of(request))
    )


@get("/reviews/{id:str}", guards=[guards.anyone], responses=problems(404))
async def show_review(request: Call[str | None], id: Short) -> Review:
    """Show a review's progress, and its findings so far."""
    bus = gateway_of(request).bus
    review = await bus.ask(ShowReview(id))
    await check_lexicon_access(bus, review.lexicon, request.user)
    return review


@get("/games/{id:str}/hints", guards=[guards.player], responses=problems(404, 409))
async def show_hints(request: Call[str], id: FromPath[str]) -> Hints:
    """Suggest moves, on one's own turn in an unrated game against bots alone."""
    gateway = gateway_of(request)
    await gateway.rates.spend(HINTS, request.user)
    return await gateway.bus.ask(SuggestMoves(checked_game_id(id), request.user))


def _check_length(turns: int) -> None:
    if turns > MAX_REVIEWED_TURNS:
        raise Refused("too_large", f"A review takes a game of at most {MAX_REVIEWED_TURNS} turns.")


async def _with_allowed_list(request: Call[str | None], sheet: Sheet) -> Sheet:
    """A file can name any hash, and a review in a club's list would show its words."""
    bus = gateway_of(request).bus
    holders = await bus.ask(ListHolders(sheet.lexicon_sha256)) if sheet.lexicon_sha256 else []
    if not holders:
        return sheet
    clubs = await clubs_of_caller(request)
    if name := next((each for each in holders if club_of(each) in clubs), None):
        return replace(sheet, lexicon=name)
    return replace(sheet, lexicon_sha256=None)


async def _lexicon_for(request: Call[str | None], sheet: Sheet, name: str | None) -> LexiconInfo:
    found = await gateway_of(request).bus.ask(FindLexicon(name or sheet.language, request.user))
    if found.language != sheet.language:
        raise Refused("invalid_request", f"This game needs a lexicon of the language {sheet.language}.")
    return found


async def _find(request: Call[str | None], review: str) -> Review | None:
    try:
        return await gateway_of(request).bus.ask(ShowReview(review))
    except (Refused, Unavailable):
        return None


async def _count_review(request: Call[str | None]) -> None:
    await gateway_of(request).rates.spend(REVIEWS, request.user or guards.address_of(request))


ROUTES = (
    review_game,
    review_file,
    show_review,
    show_hints,
)
