"""The lexicons, and whether a word is in one."""

from typing import Annotated

from litestar import get
from litestar.params import PathParameter
from msgspec import Struct

from lettrine.gateway.accounts import guards
from lettrine.gateway.context import gateway_of
from lettrine.gateway.transport.bodies import Call
from lettrine.gateway.transport.problems import problems
from lettrine.lexicons.info import LexiconInfo
from lettrine.messages.dictionary import CheckedWord, ListLexicons, ListShortWords, LookUpWord

Short = Annotated[str, PathParameter(max_length=100)]


class Lexicons(Struct, frozen=True):
    lexicons: list[LexiconInfo]


class Words(Struct, frozen=True):
    words: list[str]


@get("/lexicons", guards=[guards.anyone], responses=problems())
async def list_lexicons(request: Call[str | None]) -> Lexicons:
    """List the lexicons that a new game can use."""
    return Lexicons(await gateway_of(request).bus.ask(ListLexicons()))


@get("/lexicons/{name:str}/words/{word:str}", guards=[guards.anyone], responses=problems(404))
async def check_word(request: Call[str | None], name: Short, word: Short) -> CheckedWord:
    """Say whether a word can be played. Accents and case never count."""
    return await gateway_of(request).bus.ask(LookUpWord(name, word))


@get("/lexicons/{name:str}/two-letter-words", guards=[guards.anyone], responses=problems(404))
async def list_two_letter_words(request: Call[str | None], name: Short) -> Words:
    """List the words of two letters, in order."""
    return Words(await gateway_of(request).bus.ask(ListShortWords(name)))


ROUTES = (
    list_lexicons,
    check_word,
    list_two_letter_words,
)
