"""Adding one of the server's own word lists. `GET /lexicons` lists them."""

import msgspec
from litestar import put
from litestar.params import FromQuery

from lettrine.errors import Refused
from lettrine.gateway.accounts import guards
from lettrine.gateway.clubs.lexicons import ClubList, ListLanguage, Name, Removed, drafted, save_draft
from lettrine.gateway.clubs.limits import LIST_UPLOADS
from lettrine.gateway.context import gateway_of
from lettrine.gateway.lexicons.routes import Short
from lettrine.gateway.moderation.acts import record_act
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.lexicons.drafts import MAX_LIST_BYTES
from lettrine.lexicons.store import check_name
from lettrine.messages.dictionary import FindLexicon, ListLexicons


@put(
    "/operator/lexicons/{name:str}",
    guards=[guards.operator],
    responses=problems(404, 413),
    request_max_body_size=MAX_LIST_BYTES,
)
async def save_server_lexicon(
    request: Call[str],
    name: Short,
    language: FromQuery[ListLanguage] = None,
    base: Name = None,
    remove: Removed = "",
    column: Name = None,
    preview: FromQuery[bool] = False,
) -> ClubList:
    """Add a list for every player, or replace one for new games, just as a club saves its own."""
    gateway = gateway_of(request)
    try:
        check_name(name)
    except ValueError as error:
        raise Refused("invalid_request", str(error)) from None
    await gateway.rates.spend(LIST_UPLOADS, request.user)
    start = await gateway.bus.ask(FindLexicon(base, None)) if base else None
    lexicon, draft = await drafted(request, name, language, start, remove, column)
    listed = await gateway.bus.ask(ListLexicons(()))
    before = next((each for each in listed if each.name.lower() == name.lower()), None)
    if not preview:
        await record_act(request, "add_lexicon", name, draft.sha256)
        await save_draft(gateway.bus, lexicon, draft)
    return ClubList(
        **msgspec.structs.asdict(draft.changes), lexicon=lexicon, replaces=before, saved=not preview
    )


ROUTES = (save_server_lexicon,)
