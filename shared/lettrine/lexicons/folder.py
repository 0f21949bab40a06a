"""A `lexicons/` folder as a server sees it: what it has to take in, and the names that it copies back.

The readers also take that folder inside a backup.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from lettrine.lexicons.builtin import shipped, was_shipped
from lettrine.lexicons.club_lists import club_of
from lettrine.lexicons.durable import write_durably
from lettrine.lexicons.names import (
    MIRRORED,
    Holder,
    NameFile,
    Naming,
    encode_name_file,
    locked,
    read_mirrored,
    read_name_file,
)
from lettrine.lexicons.store import NAME, SHA256

MOST_WORDS = 2**31

log = logging.getLogger(__name__)


class Stamps(NamedTuple):
    """When each subfolder last gained, lost or replaced a file."""

    lists: int | None = None
    names: int | None = None
    clubs: int | None = None
    holders: int | None = None


def stamps_of(folder: Path) -> Stamps:
    return Stamps(*[_stamp(folder / name) for name in Stamps._fields])


def lists_in(folder: Traversable) -> dict[str, Traversable]:
    """Return the files by the hash that each claims, less the lists that every installation has."""
    files = dict(_files(folder / "lists", ".txt.gz"))
    return {
        sha256: file for sha256, file in files.items() if SHA256.fullmatch(sha256) and not was_shipped(sha256)
    }


def server_names_in(folder: Traversable) -> list[Naming]:
    def decode(content: bytes) -> Naming:
        return msgspec.json.decode(content, type=NameFile).naming()

    found = _namings(folder / "names", decode)
    return [each for each in found if NAME.fullmatch(each.key) and each.key not in shipped()]


def club_names_in(folder: Traversable) -> list[Naming]:
    found = _namings(folder / "clubs", msgspec.json.Decoder(Naming).decode)
    return [each for each in found if club_of(each.key)]


def holders_in(folder: Traversable) -> list[Holder]:
    holders = []
    for file_name, file in _files(folder / "holders", ""):
        sha256, _, club = file_name.partition(".")
        if SHA256.fullmatch(sha256) and club_of(f"{club}~a") == club:
            name = file.read_bytes().decode(errors="replace")
            # A damaged file still keeps the list from everybody else.
            holders.append(Holder(sha256, club, name if club_of(name) == club else f"{club}~list"))
    return holders


def server_names_and_withdrawals(folder: Path) -> list[Naming]:
    """A name whose file was deleted is withdrawn as of when it was copied, so a later change stands."""
    names = folder / "names"
    if not names.is_dir():
        return []
    with locked(names):
        return server_names_in(folder) + [
            replace(each, removed=True, at=each.at + 1)
            for key, each in read_mirrored(names).items()
            if not each.removed and not (names / f"{key}.json").exists()
        ]


def mirror_names(folder: Path, namings: Iterable[Naming]) -> None:
    """Copy the server's names to the folder, but for those that have changed there since."""
    names = folder / "names"
    with locked(names):
        before = read_mirrored(names)
        newer = {
            each.key: each for each in namings if each.key not in before or before[each.key].at < each.at
        }
        for key, naming in newer.items():
            path = names / f"{key}.json"
            if (own := read_name_file(path)) and (own == naming or own.at > naming.at):
                continue
            if naming.removed:
                path.unlink(missing_ok=True)
            else:
                write_durably(path, encode_name_file(naming))
        # Last, or a crash would leave a name that seems to have been deleted.
        if newer:
            write_durably(names / MIRRORED, msgspec.json.encode(list((before | newer).values())))


def _namings(folder: Traversable, decode: Callable[[bytes], Naming]) -> Iterator[Naming]:
    for name, file in _files(folder, ".json"):
        try:
            naming = decode(file.read_bytes())
            if not SHA256.fullmatch(naming.lexicon.sha256) or not 0 <= naming.lexicon.words < MOST_WORDS:
                raise ValueError
        except (OSError, ValueError):
            log.warning("%s is damaged and was ignored: add the list again.", file)
            continue
        # A file that was renamed is found under its new name.
        yield naming if naming.key == name else replace(naming, lexicon=replace(naming.lexicon, name=name))


def _files(folder: Traversable, suffix: str) -> list[tuple[str, Traversable]]:
    files = folder.iterdir() if folder.is_dir() else ()
    return [(file.name.removesuffix(suffix), file) for file in files if file.name.endswith(suffix)]


def _stamp(folder: Path) -> int:
    with suppress(OSError):
        return folder.stat().st_mtime_ns
    return 0
