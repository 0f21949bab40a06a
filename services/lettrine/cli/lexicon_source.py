"""Where a command finds lexicons: on the server if one answers, or else in the data folder and database."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lettrine.cli.options import data_dir
from lettrine.errors import Unavailable
from lettrine.lexicons.builtin import shipped
from lettrine.lexicons.cache import cache_list
from lettrine.lexicons.folder import server_names_and_withdrawals
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.names import Naming
from lettrine.lexicons.store import SHA256, LexiconStore
from lettrine.lexicons.wordlist import WordList
from lettrine.rules.tiles import Language

if TYPE_CHECKING:
    from lettrine.runtime.settings import Settings
    from lettrine.streams.bus import Bus

PING_SECONDS = 4


class LexiconSource:
    """Its calls are those of `LexiconStore`. What the folder alone can answer costs no connection."""

    def __init__(self, data: Path | None) -> None:
        self._folder = data_dir(data)
        self._store = LexiconStore(self._folder)

    def list(self) -> list[LexiconInfo]:
        from lettrine.cli import stores
        from lettrine.messages.dictionary import ListLexicons

        if self._is_served:
            return stores.ask(self._settings, ListLexicons())
        if not self._stored_names:
            return self._store.list()
        found = [*server_names_and_withdrawals(self._folder / "lexicons"), *self._stored_names]
        latest = {each.key: each for each in sorted(found, key=lambda each: (each.key, each.at))}
        return [*shipped().values(), *(each.lexicon for each in latest.values() if not each.removed)]

    def find(self, name: str) -> LexiconInfo | None:
        key = name.lower()
        return shipped().get(key) or next((each for each in self.list() if each.name.lower() == key), None)

    def words(self, sha256: str) -> WordList:
        try:
            return self._store.words(sha256)
        except LookupError:
            if SHA256.fullmatch(sha256) and (words := self._servers_words(sha256)):
                return words
            raise

    def put_in_folder(self, sha256: str) -> None:
        try:
            self._store.words(sha256)
        except LookupError:
            cache_list(self._folder, sha256, self.words(sha256).compressed())

    def add(self, name: str, language: Language, words: WordList) -> LexiconInfo:
        """If a server answers, this returns only once its database has the list."""
        from lettrine.cli import stores
        from lettrine.messages.dictionary import SaveList, SendListPart
        from lettrine.messages.list_transfer import upload_list
        from lettrine.messages.moderation import RecordAct

        if not self._is_served:
            return self._add_without_server(name, language, words)
        info = LexiconInfo(name, language, words.sha256, len(words))

        async def save(bus: "Bus") -> None:
            await upload_list(bus, words, SendListPart)
            await bus.ask(SaveList(info), stores.PATIENCE_SECONDS)

        stores.with_bus(self._settings, save)
        stores.record_act(self._settings, RecordAct("add_lexicon", subject=name, detail=info.sha256))
        return info

    def _add_without_server(self, name: str, language: Language, words: WordList) -> LexiconInfo:
        """This folder may be one that no dictionary reads, so a database that is elsewhere gets it too."""
        info = self._store.add(name, language, words)
        if self._stored_names is not None:
            from lettrine.cli.database import store_lexicon

            try:
                store_lexicon(self._settings, info, words)
            except Unavailable as error:
                self._warn_of_folder_alone(f"The database cannot be used ({error})")
        return info

    def _servers_words(self, sha256: str) -> WordList | None:
        from lettrine.cli import stores
        from lettrine.messages.list_transfer import download_list

        with suppress(LookupError, Unavailable):
            if self._is_served:
                return stores.with_bus(self._settings, lambda bus: download_list(bus, sha256)).words
            if self._settings.database_url or (self._folder / "records.sqlite").is_file():
                from lettrine.cli.database import stored_words

                return stored_words(self._settings, sha256)
        return None

    def _warn_of_folder_alone(self, cause: str) -> None:
        print(
            f"lettrine: {cause}, so only {self._folder} is used. "
            "A dictionary that runs on that folder takes in what is added to it.",
            file=sys.stderr,
        )

    @cached_property
    def _stored_names(self) -> Sequence[Naming] | None:
        """None if no database is set, or it cannot be used. One inside the folder is in step with it."""
        if not self._settings.database_url:
            return None
        from lettrine.cli.database import stored_names

        try:
            return stored_names(self._settings)
        except Unavailable as error:
            self._warn_of_folder_alone(f"No server answers, and the database cannot be used ({error})")
            return None

    @cached_property
    def _settings(self) -> "Settings":
        from lettrine.cli import stores

        return stores.settings_of(self._folder)

    @cached_property
    def _is_served(self) -> bool:
        from lettrine.cli import stores
        from lettrine.messages.pings import PingDictionary

        if stores.is_stopped_with_own_redis(self._settings):
            return False
        try:
            stores.with_bus(
                self._settings, lambda bus: bus.ask(PingDictionary(), PING_SECONDS), or_fail=False
            )
        except Unavailable:
            if not self._settings.database_url:
                self._warn_of_folder_alone("The server does not answer")
            return False
        return True
