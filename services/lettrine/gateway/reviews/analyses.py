"""The analysis of one position."""

import hashlib

from litestar import get, post
from litestar.params import JSONBody

from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.reviews.limits import ANALYSES
from lettrine.gateway.reviews.routes import Short
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.lexicons.club_lists import club_lexicon_name, club_of
from lettrine.messages.analyses import NewAnalysis, PositionAnalysis, ShowAnalysis, StartAnalysis
from lettrine.messages.chosen_lexicon import check_lexicon_access, chosen_lexicon
from lettrine.streams.envelopes import encode


@post("/analyses", status_code=202, guards=[guards.anyone], responses=problems(413, 422))
async def start_analysis(request: Call[str | None], data: JSONBody[NewAnalysis]) -> PositionAnalysis:
    """Start the analysis of a position, or find it. Follow it at `/analyses/{id}`, or it stops early."""
    gateway, address = gateway_of(request), guards.address_of(request)
    await gateway.rates.spend(ANALYSES, request.user or address)
    lexicon = await chosen_lexicon(gateway.bus, data.lexicon, request.user)
    analysis = hashlib.sha256(encode((data, lexicon))).hexdigest()[:32]
    if club := club_of(lexicon.name):
        # Named as a club's list is, so that the same check keeps it to the members.
        analysis = club_lexicon_name(club, analysis)
    return await gateway.bus.ask(StartAnalysis(analysis, data, lexicon, request.user, address))


@get("/analyses/{id:str}", guards=[guards.anyone], responses=problems(404))
async def show_analysis(request: Call[str | None], id: Short) -> PositionAnalysis:
    """Show the latest advice on a position."""
    await check_lexicon_access(gateway_of(request).bus, id, request.user)
    return await gateway_of(request).bus.ask(ShowAnalysis(id))


ROUTES = (start_analysis, show_analysis)
