"""A club's own word lists."""

import asyncio
from functools import partial
from typing import Annotated

import msgspec
from litestar import Response, delete, get, put
from litestar.params import FromPath, FromQuery, QueryParameter

from lettrine.errors import Refused, Unavailable
from lettrine.gateway.accounts import guards
from lettrine.gateway.clubs.limits import CLUB_CHANGES, LIST_DOWNLOADS, LIST_UPLOADS
from lettrine.gateway.context import gateway_of
from lettrine.gateway.downloads.routes import saved_as
from lettrine.gateway.lexicons.routes import Lexicons, Short
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.lexicons.builtin import shipped, shipped_file
from lettrine.lexicons.club_lists import club_lexicon_name, club_of
from lettrine.lexicons.drafts import MAX_LIST_BYTES, Changes, Draft, Upload
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.parts import unpacked
from lettrine.messages.chosen_lexicon import check_lexicon_access, chosen_lexicon
from lettrine.messages.clubs import ChangeClub, CheckOrganiser, ClubChanges, ShowClub
from lettrine.messages.dictionary import (
    CheckHolder,
    FindLexicon,
    ListLexicons,
    RemoveClubList,
    SaveList,
    SendListPart,
)
from lettrine.messages.ids import checked_club_id
from lettrine.messages.list_transfer import download_list, upload_list
from lettrine.rules.tiles import Language
from lettrine.runtime.children import output_of
from lettrine.streams.bus import Bus

MAX_REMOVED = 4000
READING_SECONDS = 90
SAVING_SECONDS = 8

Name = Annotated[str | None, QueryParameter(max_length=100)]
ListLanguage = Language | None
Removed = Annotated[str, QueryParameter(max_length=MAX_REMOVED)]


class ClubList(Changes, frozen=True):
    """`lexicon.name` is what games and searches ask for. `replaces` is what it stood for until now."""

    lexicon: LexiconInfo
    replaces: LexiconInfo | None
    saved: bool


@get("/clubs/{id:str}/lexicons", guards=[guards.player], responses=problems(404))
async def list_club_lexicons(request: Call[str], id: FromPath[str]) -> Lexicons:
    """As a member, list the club's own lexicons."""
    club = await gateway_of(request).bus.ask(ShowClub(checked_club_id(id), request.user, None))
    if club.role in (None, "applicant"):
        raise Refused("forbidden", "A club's word lists are for its members.")
    return Lexicons(await _lists_of(request, id))


@put(
    "/clubs/{id:str}/lexicons/{name:str}",
    guards=[guards.player],
    responses=problems(404, 413),
    request_max_body_size=MAX_LIST_BYTES,
)
async def save_club_lexicon(
    request: Call[str],
    id: FromPath[str],
    name: Short,
    language: FromQuery[ListLanguage] = None,
    base: Name = None,
    remove: Removed = "",
    column: Name = None,
    preview: FromQuery[bool] = False,
) -> ClubList:
    """As an organiser, make a list of `base` and the body's file, less `remove`, or only `preview` it."""
    gateway, full_name = gateway_of(request), club_lexicon_name(checked_club_id(id), name)
    await gateway.bus.ask(CheckOrganiser(id, request.user))
    await gateway.rates.spend(LIST_UPLOADS, request.user)
    start = await _base(request, id, base) if base else None
    lexicon, draft = await drafted(request, full_name, language, start, remove, column)
    before = next((each for each in await _lists_of(request, id) if each.name == full_name), None)
    if not preview:
        await save_draft(gateway.bus, lexicon, draft)
    return ClubList(
        **msgspec.structs.asdict(draft.changes), lexicon=lexicon, replaces=before, saved=not preview
    )


@delete("/clubs/{id:str}/lexicons/{name:str}", guards=[guards.player], responses=problems(404))
async def remove_club_lexicon(request: Call[str], id: FromPath[str], name: Short) -> None:
    """As an organiser, remove a list. The games, rooms and tournaments that were made with it keep it."""
    gateway, full_name = gateway_of(request), club_lexicon_name(checked_club_id(id), name)
    await gateway.rates.spend(CLUB_CHANGES, request.user)
    if (await gateway.bus.ask(CheckOrganiser(id, request.user))).lexicon.lower() == full_name:
        language = (await gateway.bus.ask(FindLexicon(full_name, request.user))).language
        await gateway.bus.ask(ChangeClub(id, request.user, ClubChanges(lexicon=language)))
    await gateway.bus.ask(RemoveClubList(full_name))


@get(
    "/clubs/{id:str}/lexicons/{name:str}",
    media_type="application/gzip",
    guards=[guards.player],
    responses=problems(404),
)
async def download_club_lexicon(
    request: Call[str], id: FromPath[str], name: Short, sha256: Name = None
) -> Response[bytes]:
    """As a member, download a list as it is now, or the one whose `sha256` a game's log holds."""
    gateway, full_name = gateway_of(request), club_lexicon_name(checked_club_id(id), name)
    await check_lexicon_access(gateway.bus, full_name, request.user)
    await gateway.rates.spend(LIST_DOWNLOADS, request.user)
    sha256 = sha256 or (await gateway.bus.ask(FindLexicon(full_name, request.user))).sha256
    await gateway.bus.ask(CheckHolder(sha256, id))
    return Response(await _compressed(gateway.bus, sha256), headers=saved_as(f"{name}.txt.gz"))


async def save_draft(bus: Bus, lexicon: LexiconInfo, draft: Draft) -> None:
    words = await asyncio.to_thread(unpacked, draft.compressed, draft.sha256)
    await upload_list(bus, words, partial(SendListPart, for_club=club_of(lexicon.name) is not None))
    await bus.ask(SaveList(lexicon), SAVING_SECONDS)


async def _compressed(bus: Bus, sha256: str) -> bytes:
    """Return one gzip member, since some programs stop at the end of the first."""
    try:
        words = (await download_list(bus, sha256)).words
    except LookupError:
        raise Unavailable("the word list is missing") from None
    return await asyncio.to_thread(words.compressed)


async def _lists_of(call: Call[str], club: str) -> list[LexiconInfo]:
    listed = await gateway_of(call).bus.ask(ListLexicons((club,)))
    return [lexicon for lexicon in listed if club_of(lexicon.name)]


async def _base(call: Call[str], club: str, name: str) -> LexiconInfo:
    base = await chosen_lexicon(gateway_of(call).bus, name, call.user)
    if club_of(base.name) not in (None, club):
        raise Refused("invalid_request", "Another club's list cannot be a base.")
    return base


async def drafted(
    call: Call[str],
    name: str,
    language: ListLanguage,
    base: LexiconInfo | None,
    remove: str,
    column: str | None,
) -> tuple[LexiconInfo, Draft]:
    """Make a list of `base` and the body's file, less `remove`."""
    if base and language not in (None, base.language):
        raise Refused("invalid_request", f"The language of {base.name} is {base.language}, not {language}.")
    if (language := base.language if base else language) is None:
        raise Refused("invalid_request", "Give the list's `language`, or a `base` to start from.")
    compressed = await _base_compressed(gateway_of(call).bus, base) if base else None
    draft = await _read(call, Upload(await call.body(), column, remove, compressed))
    return LexiconInfo(name, language, draft.sha256, draft.words), draft


async def _base_compressed(bus: Bus, base: LexiconInfo) -> bytes:
    if base.name in shipped():
        return await asyncio.to_thread(shipped_file(base.name).read_bytes)
    return await _compressed(bus, base.sha256)


async def _read(call: Call[str], upload: Upload) -> Draft:
    """One at a time, since a long list takes seconds and hundreds of megabytes."""
    reading = gateway_of(call).reading_a_list
    if reading.locked():
        raise Refused("rate_limited", "Another list is being read. Try again in 5 s.", retry_after=5)
    try:
        async with reading, asyncio.timeout(READING_SECONDS):
            output = await output_of("lettrine.lexicons.drafting", given=msgspec.msgpack.encode(upload))
    except TimeoutError:
        raise Unavailable("a list took too long to read") from None
    answer: Draft | str = msgspec.msgpack.decode(output, type=Draft | str)
    if isinstance(answer, str):
        raise Refused("invalid_request", answer)
    return answer


ROUTES = (list_club_lexicons, save_club_lexicon, remove_club_lexicon, download_club_lexicon)
