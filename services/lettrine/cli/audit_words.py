"""The word lists at an audit's disposal."""

from functools import cache
from pathlib import Path

from lettrine.cli.lexicon_source import LexiconSource
from lettrine.cli.options import fail
from lettrine.lexicons.reader import UnreadableList, read_words
from lettrine.lexicons.wordlist import WordList


class WordLists:
    """`given` is the list of `--words`. The others are built in, or the data folder's, or its server's."""

    def __init__(self, file: Path | None, folder: Path) -> None:
        try:
            self.given = read_words(file).words if file else None
        except UnreadableList as error:
            fail(str(error))
        self._store = LexiconSource(folder)
        self.with_hash = cache(self._load)

    def _load(self, sha256: str) -> WordList | None:
        if self.given is not None and self.given.sha256 == sha256:
            return self.given
        try:
            return self._store.words(sha256)
        except (LookupError, OSError):
            return None
