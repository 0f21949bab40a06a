"""The lists that clubs keep to themselves. Their words are stored by hash, with all the others.

lexicons/clubs/CLUB~NAME.json     what that name stands for now
lexicons/holders/SHA256.CLUB      a list that the club has had, and under which name
"""

import fcntl
import logging
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from lettrine.errors import Refused
from lettrine.lexicons.builtin import was_shipped
from lettrine.lexicons.durable import write_durably
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.store import NAME, SHA256, LexiconStore

MOST_LISTS = 5
MOST_VERSIONS = 200
"""Of all a club's lists together. None is ever deleted, since games may have used it."""
LEAST_FREE_BYTES = 500 * 2**20
"""Anybody can found a club, and play stops when the disk is full."""

_CLUB_NAME = re.compile(rf"([a-z0-9]{{1,32}})~{NAME.pattern}")

log = logging.getLogger(__name__)


class _Named(Struct, frozen=True):
    lexicon: LexiconInfo
    removed: bool = False


def club_lexicon_name(club: str, name: str) -> str:
    """No list of the server's can have such a name."""
    if not NAME.fullmatch(name):
        detail = "A list's name has up to 32 letters, digits, '.', '-' or '_', and starts with neither sign."
        raise Refused("invalid_request", detail)
    return f"{club}~{name.lower()}"


def club_of(name: str) -> str | None:
    """Return the club whose list has this name. Any string may be asked for."""
    found = _CLUB_NAME.fullmatch(name.lower())
    return found[1] if found else None


class ClubLists:
    """Processes may share the folder. Nothing is cached, and nothing here knows who a club's members are."""

    def __init__(self, data_dir: Path) -> None:
        self._store = LexiconStore(data_dir)
        self._names = data_dir / "lexicons" / "clubs"
        self._holders = data_dir / "lexicons" / "holders"

    def find(self, name: str, even_if_removed: bool = False) -> LexiconInfo | None:
        if club_of(name) is None:
            return None
        path = self._name_file(name)
        try:
            named = msgspec.json.decode(path.read_bytes(), type=_Named)
        except FileNotFoundError:
            return None
        except (msgspec.DecodeError, UnicodeDecodeError):
            log.warning("%s is damaged and was ignored: the club must upload the list again.", path)
            return None
        return None if named.removed and not even_if_removed else named.lexicon

    def of_club(self, club: str) -> list[LexiconInfo]:
        return [lexicon for name in self._names_ever(club) if (lexicon := self.find(name))]

    def has_had(self, club: str, sha256: str) -> bool:
        return bool(SHA256.fullmatch(sha256)) and (self._holders / f"{sha256}.{club}").exists()

    def names_holding(self, sha256: str) -> list[str]:
        """Return a name for each club that has had this list, or none if the list is open to all."""
        if not SHA256.fullmatch(sha256) or was_shipped(sha256):
            return []
        if any(lexicon.sha256 == sha256 for lexicon in self._store.list()):
            return []
        return [path.read_text() for path in sorted(self._holders.glob(f"{sha256}.*"))]

    def save(self, club: str, lexicon: LexiconInfo, compressed: bytes) -> None:
        """Point the lexicon's name to its words, as `WordList.compressed` gives them."""
        with self._alone():
            if not self.find(lexicon.name) and len(self.of_club(club)) >= MOST_LISTS:
                raise Refused("forbidden", f"A club can have {MOST_LISTS} lists. Remove one first.")
            versions = {path.stem for path in self._holders.glob(f"*.{club}")} | {lexicon.sha256}
            if max(len(versions), len({*self._names_ever(club), lexicon.name})) > MOST_VERSIONS:
                raise Refused("forbidden", f"This club has saved {MOST_VERSIONS} lists, which is the most.")
            if shutil.disk_usage(self._names).free < LEAST_FREE_BYTES:
                raise Refused("forbidden", "The server's disk has no room for more lists. Tell its operator.")
            # In this order, a list is never open to all, and a name never points to nothing.
            write_durably(self._holders / f"{lexicon.sha256}.{club}", lexicon.name.encode())
            self._store.keep(lexicon.sha256, compressed)
            write_durably(self._name_file(lexicon.name), msgspec.json.encode(_Named(lexicon)))

    def remove(self, name: str) -> None:
        """The name is still known, for the tournaments that were made with it."""
        with self._alone():
            if lexicon := self.find(name):
                write_durably(self._name_file(name), msgspec.json.encode(_Named(lexicon, removed=True)))

    def _names_ever(self, club: str) -> list[str]:
        return sorted(path.stem for path in self._names.glob(f"{club}~*.json"))

    def _name_file(self, name: str) -> Path:
        return self._names / f"{name.lower()}.json"

    @contextmanager
    def _alone(self) -> Iterator[None]:
        self._names.mkdir(parents=True, exist_ok=True)
        with (self._names / ".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
