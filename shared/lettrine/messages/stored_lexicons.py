"""What the dictionary asks of the records service, whose database holds the word lists and their names."""

from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.names import Holder, Naming
from lettrine.messages.dictionary import ListPart
from lettrine.request import RecordsRequest

SERVER = ""
"""In place of a club, for the server's own names."""


class ExpectLists(RecordsRequest[list[str]], frozen=True, tag="expect_lists"):
    """Answered with those of `hashes` that are not stored. They then count as on their way, not unknown."""

    hashes: list[str]


class StoreListPart(RecordsRequest[None], frozen=True, tag="store_list_part"):
    part: ListPart


class KeepList(RecordsRequest[None], frozen=True, tag="keep_list"):
    """Keep for good the list whose parts were just sent."""

    sha256: str


class FetchStoredPart(RecordsRequest[ListPart], frozen=True, tag="fetch_stored_part"):
    sha256: str
    number: int


class NameList(RecordsRequest[None], frozen=True, tag="name_list"):
    """Like `KeepList`, and point the name to it. A club's name is refused beyond the club's limits."""

    lexicon: LexiconInfo


class RemoveName(RecordsRequest[None], frozen=True, tag="remove_name"):
    name: str


class TakeInNames(RecordsRequest[list[str]], frozen=True, tag="take_in_names"):
    """Store those that are later than the stored ones. Answered with the clubs whose names changed."""

    namings: list[Naming]


class TakeInHolders(RecordsRequest[None], frozen=True, tag="take_in_holders"):
    holders: list[Holder]


class FetchNames(RecordsRequest[list[Naming]], frozen=True, tag="fetch_names"):
    """Answered with a club's names or the server's, in order, those that were removed included."""

    club: str


class FetchHolders(RecordsRequest[list[Holder]], frozen=True, tag="fetch_holders"):
    sha256: str
