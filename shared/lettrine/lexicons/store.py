"""A data folder's lists, kept by their hash, and the names that point to them.

lexicons/lists/SHA256.txt.gz    never changed, never deleted
lexicons/names/NAME.json        the list that new games get under that name

A server that runs on the folder takes in what is added here, and copies its own names back.
"""

import gzip
import logging
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from lettrine.lexicons.builtin import earlier, earlier_file, restored, shipped, shipped_file
from lettrine.lexicons.cache import cached_file
from lettrine.lexicons.durable import write_durably
from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.names import (
    Naming,
    encode_name_file,
    later_than,
    locked,
    read_mirrored,
    read_name_file,
)
from lettrine.lexicons.parts import unpacked
from lettrine.lexicons.wordlist import WordList
from lettrine.rules.tiles import TILE_SETS, Language

NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,31}")
SHA256 = re.compile(r"[0-9a-f]{64}")

log = logging.getLogger(__name__)


def check_name(name: str) -> None:
    """Raise `ValueError`, with a sentence, unless an operator may give a list this name."""
    if not NAME.fullmatch(name):
        raise ValueError(
            f"{name!r} cannot name a lexicon: use up to 32 letters, digits, '.', '-' or '_', "
            "starting with a letter or a digit."
        )
    if name.lower() in shipped():
        raise ValueError(f"{name!r} names a built-in lexicon: choose another name.")


class LexiconStore:
    """The lexicons of one data folder, which processes may share. Case never counts in a name.

    Nothing is cached, and reading creates nothing.
    """

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._lists = data_dir / "lexicons" / "lists"
        self._names = data_dir / "lexicons" / "names"

    def list(self) -> list[LexiconInfo]:
        """Return the built-in lexicons, then the operator's by name."""
        added = sorted({path.stem for path in self._names.glob("*.json")} - shipped().keys())
        return [info for name in [*shipped(), *added] if (info := self.find(name))]

    def find(self, name: str) -> LexiconInfo | None:
        """Return what `name` stands for now, if anything. Any string may be asked for."""
        if not NAME.fullmatch(name):
            return None
        if info := shipped().get(name.lower()):
            return info
        path = self._name_file(name)
        try:
            return msgspec.json.decode(path.read_bytes(), type=LexiconInfo)
        except FileNotFoundError:
            return None
        except (msgspec.DecodeError, UnicodeDecodeError):
            log.warning("%s is damaged and was ignored: add the list again.", path)
            return None

    def words(self, sha256: str) -> WordList:
        """Load the list with this hash. Raises `LookupError` if it is absent or damaged."""
        if not SHA256.fullmatch(sha256):
            raise LookupError(f"{sha256!r} is not the hash of a word list.")
        if name := earlier().get(sha256):
            return _load_earlier(name, sha256)
        for name, info in shipped().items():
            if info.sha256 == sha256:
                return _load(shipped_file(name), sha256)
        kept, cached = self.files_of(sha256)
        with suppress(LookupError, OSError):
            return _load(cached, sha256)
        return _load(kept, sha256)

    def files_of(self, sha256: str) -> tuple[Path, Path]:
        """Return where a list is kept for good, and where a server caches it. Neither need exist."""
        return self._list_file(sha256), cached_file(self._data_dir, sha256)

    def add(self, name: str, language: Language, words: Iterable[str]) -> LexiconInfo:
        """Keep `words` and point `name` to them. The list that it named before stays, for its games.

        Raises `ValueError`, and stores nothing, for a bad name, language or word, or for no words.
        """
        check_name(name)
        if language not in TILE_SETS:
            raise ValueError(f"{language!r} is not a language: use {' or '.join(TILE_SETS)}.")
        word_list = WordList.of(words)
        if not word_list:
            raise ValueError("A lexicon needs at least one word.")
        info = LexiconInfo(name, language, word_list.sha256, len(word_list))
        self.put(info, word_list.compressed())
        return info

    def put(self, info: LexiconInfo, compressed: bytes) -> None:
        """Like `add`, for a list that is compressed already. Only its name is checked."""
        check_name(info.name)
        # The list goes first, so that a name never points to nothing.
        self.keep(info.sha256, compressed)
        path = self._name_file(info.name)
        with locked(self._names):
            at = later_than([read_name_file(path), read_mirrored(self._names).get(info.name.lower())])
            write_durably(path, encode_name_file(Naming(info, at=at)))

    def keep(self, sha256: str, compressed: bytes) -> None:
        """Store a list under no name, unless it is there and whole."""
        if not self._holds(sha256):
            write_durably(self._list_file(sha256), compressed)

    def compressed(self, sha256: str) -> bytes:
        """Return a list as gzip. Raises `LookupError` as `words` does."""
        words = self.words(sha256)
        for path in self.files_of(sha256):
            with suppress(LookupError, OSError):
                _load(path, sha256)
                return path.read_bytes()
        return words.compressed()

    def keep_builtins(self) -> None:
        """Copy the shipped lists into the folder, so that their games outlive this version."""
        for name, info in shipped().items():
            content, kept = shipped_file(name).read_bytes(), self._list_file(info.sha256)
            if not kept.exists() or kept.read_bytes() != content:
                write_durably(kept, content)

    def _holds(self, sha256: str) -> bool:
        try:
            _load(self._list_file(sha256), sha256)
        except LookupError:
            return False
        return True

    def _list_file(self, sha256: str) -> Path:
        return self._lists / f"{sha256}.txt.gz"

    def _name_file(self, name: str) -> Path:
        return self._names / f"{name.lower()}.json"


def _load(path: Path, sha256: str) -> WordList:
    try:
        return unpacked(path.read_bytes(), sha256)
    except FileNotFoundError:
        raise LookupError(f"The word list {sha256} is not in {path.parent}.") from None
    except LookupError as error:
        raise LookupError(f"{path} is damaged: restore it, or add the same list again.") from error


def _load_earlier(name: str, sha256: str) -> WordList:
    today, path = _load(shipped_file(name), shipped()[name].sha256), earlier_file(name, sha256)
    damaged = LookupError(f"{path} is damaged: install Lettrine again.")
    try:
        words = restored(today, path.read_bytes())
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError) as error:
        raise damaged from error
    if words.sha256 != sha256:
        raise damaged
    return words
