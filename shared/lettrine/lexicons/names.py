"""What a name stands for, and since when. Of two records of one name, the later is the true one."""

import fcntl
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from lettrine.lexicons.durable import make_folder
from lettrine.lexicons.info import LexiconInfo

MIRRORED = ".mirrored"
"""In a folder of names: the server's, as they were when the folder last had them all."""

Moment = Annotated[int, Meta(ge=0, le=2**53)]


class Naming(Struct, frozen=True):
    """`at` orders a name's changes. The first release's files have none, so they undo no change."""

    lexicon: LexiconInfo
    removed: bool = False
    at: Moment = 0

    @property
    def key(self) -> str:
        return self.lexicon.name.lower()


class NameFile(LexiconInfo, frozen=True):
    """How a folder holds one of the server's names."""

    at: Moment = 0

    def naming(self) -> Naming:
        return Naming(LexiconInfo(self.name, self.language, self.sha256, self.words), at=self.at)


class Holder(Struct, frozen=True):
    """A club has had this list, under this name."""

    sha256: str
    club: str
    name: str


def later_than(earlier: Iterable[Naming | None], now: int | None = None) -> int:
    """Return the `at` of a change that follows these, even if the date has stepped back since."""
    date = time.time_ns() // 10**6 if now is None else now
    return max([date, *(each.at + 1 for each in earlier if each)])


def encode_name_file(naming: Naming) -> bytes:
    return msgspec.json.encode(NameFile(**msgspec.structs.asdict(naming.lexicon), at=naming.at)) + b"\n"


def read_name_file(path: Path) -> Naming | None:
    """Return None if it is absent or damaged."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=NameFile).naming()
    except (FileNotFoundError, ValueError):
        return None


def read_mirrored(folder: Path) -> dict[str, Naming]:
    try:
        namings = msgspec.json.decode((folder / MIRRORED).read_bytes(), type=list[Naming])
    except (FileNotFoundError, ValueError):
        return {}
    return {each.key: each for each in namings}


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other processes from changing a folder of names. Whoever may read it can lock it."""
    make_folder(folder)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
