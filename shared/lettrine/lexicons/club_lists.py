"""The lists that clubs keep to themselves. Their words are stored by hash, with all the others.

lexicons/clubs/CLUB~NAME.json     what that name stands for now
lexicons/holders/SHA256.CLUB      a list that the club has had, and under which name
"""

import logging
import re
import shutil
from pathlib import Path

import msgspec

from lettrine.errors import Refused
from lettrine.lexicons.builtin import was_shipped
from lettrine.lexicons.durable import write_durably
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.names import Naming, later_than, locked
from lettrine.lexicons.store import NAME, SHA256, LexiconStore

MOST_LISTS = 5
MOST_VERSIONS = 200
"""Of all a club's lists together. None is ever deleted, since games may have used it."""
LEAST_FREE_BYTES = 500 * 2**20
"""Anybody can found a club, and play stops when the disk is full."""

_CLUB_NAME = re.compile(rf"([a-z0-9]{{1,32}})~{NAME.pattern}")

log = logging.getLogger(__name__)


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


def check_club_limits(lexicon: LexiconInfo, namings: list[Naming], had: set[str]) -> None:
    """Refuse a list to a club that has these names, and has had the lists with these hashes."""
    key, in_use = lexicon.name.lower(), {each.key for each in namings if not each.removed}
    if key not in in_use and len(in_use) >= MOST_LISTS:
        raise Refused("forbidden", f"A club can have {MOST_LISTS} lists. Remove one first.")
    if max(len(had | {lexicon.sha256}), len({key, *(each.key for each in namings)})) > MOST_VERSIONS:
        raise Refused("forbidden", f"This club has saved {MOST_VERSIONS} lists, which is the most.")


def check_room(folder: Path) -> None:
    if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
        raise Refused("forbidden", "The server's disk has no room for more lists. Tell its operator.")


class ClubLists:
    """One data folder's, which processes may share. Nothing here knows who a club's members are.

    A server that runs on the folder takes in what is saved here. Its clubs' uploads go to its database.
    """

    def __init__(self, data_dir: Path) -> None:
        self._store = LexiconStore(data_dir)
        self._names = data_dir / "lexicons" / "clubs"
        self._holders = data_dir / "lexicons" / "holders"

    def find(self, name: str, even_if_removed: bool = False) -> LexiconInfo | None:
        named = self._naming(name)
        return named.lexicon if named and (even_if_removed or not named.removed) else None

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
        with locked(self._names):
            namings = [naming for name in self._names_ever(club) if (naming := self._naming(name))]
            check_club_limits(lexicon, namings, {path.stem for path in self._holders.glob(f"*.{club}")})
            check_room(self._names)
            # In this order, a list is never open to all, and a name never points to nothing.
            write_durably(self._holders / f"{lexicon.sha256}.{club}", lexicon.name.encode())
            self._store.keep(lexicon.sha256, compressed)
            self._write(lexicon, removed=False)

    def remove(self, name: str) -> None:
        """The name is still known, for the tournaments that were made with it."""
        with locked(self._names):
            if lexicon := self.find(name):
                self._write(lexicon, removed=True)

    def _naming(self, name: str) -> Naming | None:
        if club_of(name) is None:
            return None
        path = self._name_file(name)
        try:
            return msgspec.json.decode(path.read_bytes(), type=Naming)
        except FileNotFoundError:
            return None
        except (msgspec.DecodeError, UnicodeDecodeError):
            log.warning("%s is damaged and was ignored: the club must upload the list again.", path)
            return None

    def _write(self, lexicon: LexiconInfo, removed: bool) -> None:
        naming = Naming(lexicon, removed, later_than([self._naming(lexicon.name)]))
        write_durably(self._name_file(lexicon.name), msgspec.json.encode(naming))

    def _names_ever(self, club: str) -> list[str]:
        return sorted(path.stem for path in self._names.glob(f"{club}~*.json"))

    def _name_file(self, name: str) -> Path:
        return self._names / f"{name.lower()}.json"
