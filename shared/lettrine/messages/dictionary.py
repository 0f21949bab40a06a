"""What the dictionary can be asked, besides the rules' own question, `CheckWords`."""

from msgspec import Struct

from lettrine.lexicons.info import LexiconInfo
from lettrine.request import DictionaryRequest


class ListLexicons(DictionaryRequest[list[LexiconInfo]], frozen=True, tag="list_lexicons"):
    pass


class FindLexicon(DictionaryRequest[LexiconInfo], frozen=True, tag="find_lexicon"):
    name: str


class CheckedWord(Struct, frozen=True):
    """`word` is as tiles would spell it."""

    word: str
    valid: bool


class LookUpWord(DictionaryRequest[CheckedWord], frozen=True, tag="look_up_word"):
    """`word` is as somebody typed it."""

    lexicon: str
    word: str


class ListShortWords(DictionaryRequest[list[str]], frozen=True, tag="list_short_words"):
    """Answered with the lexicon's two-letter words."""

    lexicon: str
