"""The server's lists and the clubs', and who may find which."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TypeVar

import structlog
from cachetools import LRUCache

from lettrine.errors import Refused, Unavailable
from lettrine.lexicons.club_lists import ClubLists, club_of
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.store import LexiconStore
from lettrine.lexicons.wordlist import WordList
from lettrine.messages.chosen_lexicon import may_use_lexicon
from lettrine.messages.dictionary import FetchList, ListPart, SaveClubList, SaveServerList
from lettrine.messages.list_transfer import cut_part
from lettrine.runtime.settings import unusable_folder
from lettrine.streams.bus import Bus

log = structlog.get_logger(__name__)

T = TypeVar("T")

LOADED_LEXICONS = 16


class Lexicons:
    def __init__(self, data_dir: Path, bus: Bus) -> None:
        self._store = LexiconStore(data_dir)
        self._clubs = ClubLists(data_dir)
        self._bus = bus
        self._loaded = LRUCache[str, WordList](LOADED_LEXICONS)
        self._loading = asyncio.Lock()
        try:
            self._store.keep_builtins()
        except OSError as error:
            raise unusable_folder(data_dir, error) from None

    async def find(self, name: str, player: str | None, for_tournament: bool = False) -> LexiconInfo:
        """To somebody from outside its club, a list is as if it did not exist."""
        if club_of(name) is None:
            if lexicon := self._store.find(name):
                return lexicon
        elif for_tournament or await may_use_lexicon(self._bus, name, player):  # noqa: SIM102
            if lexicon := self._clubs.find(name, even_if_removed=for_tournament):
                return lexicon
        names = ", ".join(lexicon.name for lexicon in self._store.list())
        raise Refused("not_found", f"There is no such lexicon. This server has: {names}.")

    def listed(self, clubs: Iterable[str]) -> list[LexiconInfo]:
        return self._store.list() + [lexicon for club in clubs for lexicon in self._clubs.of_club(club)]

    async def words(self, sha256: str) -> WordList:
        """A list that is in memory is returned without a pause, even while another loads."""
        if sha256 not in self._loaded:
            async with self._loading:
                if sha256 not in self._loaded:
                    self._loaded[sha256] = await _on_disk(partial(self._store.words, sha256))
        return self._loaded[sha256]

    async def holders(self, sha256: str) -> list[str]:
        return await _on_disk(partial(self._clubs.names_holding, sha256))

    async def fetch(self, request: FetchList) -> bytes:
        if request.club and not self._clubs.has_had(request.club, request.sha256):
            raise Refused("not_found", "This club has never had a list with this hash.")
        return await _on_disk(partial(self._store.compressed, request.sha256))

    async def part(self, sha256: str, number: int) -> ListPart:
        try:
            words = await asyncio.to_thread(self._store.words, sha256)
        except LookupError as error:
            raise Refused("not_found", str(error)) from None
        return await cut_part(sha256, words.content(), number)

    async def save(self, request: SaveClubList) -> None:
        await _on_disk(partial(self._clubs.save, request.club, request.lexicon, request.compressed))

    async def save_for_server(self, request: SaveServerList) -> None:
        await _on_disk(partial(self._store.put, request.lexicon, request.compressed))

    async def remove(self, name: str) -> None:
        await _on_disk(partial(self._clubs.remove, name))


async def _on_disk(work: Callable[[], T]) -> T:
    try:
        return await asyncio.to_thread(work)
    except LookupError as error:
        log.error("a game's word list is missing", cause=str(error))
        raise Unavailable("the game's word list is missing") from error
    except OSError as error:
        log.error("the folder of word lists cannot be used", cause=str(error))
        raise Unavailable("the folder of word lists cannot be used") from error
