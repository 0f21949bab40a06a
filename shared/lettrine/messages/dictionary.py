"""What the dictionary can be asked, besides the rules' own question, `CheckWords`.

Where a request names a `player`, a club's list is found only if they are one of its members.
"""

from typing import Literal

from msgspec import Struct

from lettrine.lexicons.finder.kinds import FoundWords, Kind
from lettrine.lexicons.info import LexiconInfo, WordEntry
from lettrine.request import DictionaryRequest

Order = Literal["likeliest", "random"]

INDEXING_SECONDS = 10
"""How long the first search in a list waits for its index. Proxies and the client wait for 15."""


class ListLexicons(DictionaryRequest[list[LexiconInfo]], frozen=True, tag="list_lexicons"):
    """Answered with the server's, and then those of `clubs`, which the sender knows to be the caller's."""

    clubs: tuple[str, ...] = ()


class FindLexicon(DictionaryRequest[LexiconInfo], frozen=True, tag="find_lexicon"):
    """A tournament's games keep finding its list, even once the club has removed it."""

    name: str
    player: str | None = None
    for_tournament: bool = False


class CheckedWord(Struct, frozen=True, omit_defaults=True):
    """`word` is as tiles would spell it. With `indexing`, the senses are not ready yet: ask again soon."""

    word: str
    valid: bool
    entries: list[WordEntry]
    indexing: bool = False


class LookUpWord(DictionaryRequest[CheckedWord], frozen=True, tag="look_up_word"):
    """`word` is as somebody typed it."""

    lexicon: str
    word: str
    player: str | None = None


class ListShortWords(DictionaryRequest[list[str]], frozen=True, tag="list_short_words"):
    """Answered with the lexicon's two-letter words."""

    lexicon: str
    player: str | None = None


class SearchWords(DictionaryRequest[FoundWords], frozen=True, tag="search_words"):
    """`letters` are as somebody typed them."""

    lexicon: str
    player: str | None
    kind: Kind
    letters: str
    after: int


class FindAnagrams(DictionaryRequest[list[list[str]]], frozen=True, tag="find_anagrams"):
    """Answered with the words of each of `draws`."""

    lexicon: LexiconInfo
    draws: list[str]


class Draws(Struct, frozen=True):
    """Each of `anagrams` is all the words of one set of letters. `total` counts the sets of that length."""

    anagrams: list[list[str]]
    total: int


class ListDraws(DictionaryRequest[Draws], frozen=True, tag="list_draws"):
    lexicon: LexiconInfo
    length: int
    order: Order
    after: int
    limit: int


class ListHolders(DictionaryRequest[list[str]], frozen=True, tag="list_holders"):
    """Answered with the names under which clubs have had a list, or with none if it is open to all."""

    sha256: str


class CheckHolder(DictionaryRequest[None], frozen=True, tag="check_holder"):
    """Refused unless the club has had this list."""

    sha256: str
    club: str


class ListPart(Struct, frozen=True):
    """One of a list's `count` parts, numbered from 0."""

    sha256: str
    number: int
    count: int
    compressed: bytes


class FetchListPart(DictionaryRequest[ListPart], frozen=True, tag="fetch_list_part"):
    """Refused only if the server has no such list. The sender decides who may see it."""

    sha256: str
    number: int


class SendListPart(DictionaryRequest[None], frozen=True, tag="send_list_part"):
    part: ListPart
    for_club: bool = False


class SaveList(DictionaryRequest[None], frozen=True, tag="save_list"):
    """Point a club's name or one of the server's to the list whose parts were just sent."""

    lexicon: LexiconInfo


class RemoveClubList(DictionaryRequest[None], frozen=True, tag="remove_club_list"):
    name: str
