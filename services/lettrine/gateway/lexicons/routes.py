"""The lexicons, and their words. A club's own are shown to its members alone."""

from contextlib import suppress
from typing import Annotated

from litestar import get
from litestar.params import FromQuery, PathParameter, QueryParameter
from msgspec import Struct

from lettrine.errors import Unavailable
from lettrine.gateway.accounts import guards
from lettrine.gateway.context import Connection, gateway_of
from lettrine.gateway.lexicons.limits import SEARCHES
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.paging import MAX_PAGE, After
from lettrine.gateway.transport.problems import problems
from lettrine.lexicons.finder.kinds import FoundWords, Kind
from lettrine.lexicons.info import LexiconInfo
from lettrine.messages.clubs import ListClubs
from lettrine.messages.dictionary import (
    INDEXING_SECONDS,
    CheckedWord,
    ListLexicons,
    ListShortWords,
    LookUpWord,
    SearchWords,
)

Short = Annotated[str, PathParameter(max_length=100)]

CLUBS_SECONDS = 1


class Lexicons(Struct, frozen=True):
    lexicons: list[LexiconInfo]


class Words(Struct, frozen=True):
    words: list[str]


@get("/lexicons", guards=[guards.anyone], responses=problems())
async def list_lexicons(request: Call[str | None]) -> Lexicons:
    """List the lexicons that a new game can use: the server's, and then those of the caller's clubs."""
    return Lexicons(await gateway_of(request).bus.ask(ListLexicons(await clubs_of_caller(request))))


@get("/lexicons/{name:str}/words/{word:str}", guards=[guards.anyone], responses=problems(404))
async def check_word(request: Call[str | None], name: Short, word: Short) -> CheckedWord:
    """Say whether a word can be played, and what it means. Accents and case never count."""
    return await gateway_of(request).bus.ask(LookUpWord(name, word, request.user))


@get("/lexicons/{name:str}/two-letter-words", guards=[guards.anyone], responses=problems(404))
async def list_two_letter_words(request: Call[str | None], name: Short) -> Words:
    """List the words of two letters, in order."""
    return Words(await gateway_of(request).bus.ask(ListShortWords(name, request.user)))


@get("/lexicons/{name:str}/search", guards=[guards.anyone], responses=problems(404))
async def search_words(
    request: Call[str | None],
    name: Short,
    kind: FromQuery[Kind],
    letters: Annotated[str, QueryParameter(max_length=100)],
    after: After = 0,
) -> FoundWords:
    """Find words by their letters, 100 a page. `?` is any letter, and `*` in a pattern is any run."""
    gateway = gateway_of(request)
    await gateway.rates.spend(SEARCHES, request.user or guards.address_of(request))
    return await gateway.bus.ask(SearchWords(name, request.user, kind, letters, after), INDEXING_SECONDS + 2)


async def clubs_of_caller(connection: Connection) -> tuple[str, ...]:
    """While the database is down there are none, so that games can still be made with the server's lists."""
    if connection.user is not None:
        with suppress(Unavailable):
            own = ListClubs(connection.user, True, 0, MAX_PAGE)
            clubs = await gateway_of(connection).bus.ask(own, CLUBS_SECONDS)
            return tuple(club.id for club in clubs if club.role != "applicant")
    return ()


ROUTES = (list_lexicons, check_word, list_two_letter_words, search_words)
