"""The lexicons, and whether a word is in one."""

from typing import Annotated

from litestar import get
from litestar.params import PathParameter
from msgspec import Struct

from lettrine.gateway import guards
from lettrine.gateway.bodies import Call
from lettrine.gateway.context import gateway_of
from lettrine.gateway.problems import problems
from lettrine.lexicons.info import LexiconInfo
from lettrine.messages.requests import FindLexicon, ListLexicons, ListShortWords
from lettrine.rules.letters import plain
from lettrine.rules.questions import CheckWords, InvalidWords

Short = Annotated[str, PathParameter(max_length=100)]


class Lexicons(Struct, frozen=True):
    lexicons: list[LexiconInfo]


class Words(Struct, frozen=True):
    words: list[str]


class CheckedWord(Struct, frozen=True):
    """`word` is as tiles would spell it."""

    word: str
    valid: bool


@get("/lexicons", guards=[guards.anyone], responses=problems())
async def list_lexicons(request: Call[str | None]) -> Lexicons:
    """List the lexicons that a new game can use."""
    return Lexicons(await gateway_of(request).bus.ask("dictionary", ListLexicons(), list[LexiconInfo]))


@get("/lexicons/{name:str}/words/{word:str}", guards=[guards.anyone], responses=problems(404))
async def check_word(request: Call[str | None], name: Short, word: Short) -> CheckedWord:
    """Say whether a word can be played. Accents and case never count."""
    bus, spelled = gateway_of(request).bus, plain(word)
    lexicon = await bus.ask("dictionary", FindLexicon(name), LexiconInfo)
    invalid = await bus.ask("dictionary", CheckWords(lexicon.sha256, (spelled,)), InvalidWords)
    return CheckedWord(spelled, not invalid.words)


@get("/lexicons/{name:str}/two-letter-words", guards=[guards.anyone], responses=problems(404))
async def list_two_letter_words(request: Call[str | None], name: Short) -> Words:
    """List the words of two letters, in order."""
    bus = gateway_of(request).bus
    lexicon = await bus.ask("dictionary", FindLexicon(name), LexiconInfo)
    return Words(await bus.ask("dictionary", ListShortWords(lexicon.sha256), list[str]))
