"""The lists that ship inside the package. `scripts/build_lexicons.py` makes them.

data/NAME.txt.gz                    the list that new games get
data/earlier/NAME.SHA256.diff.gz    a list once shipped under that name, as its difference from today's
"""

import gzip
import heapq
import io
from functools import cache
from pathlib import Path

import msgspec

from lettrine.lexicons.info import LexiconInfo
from lettrine.lexicons.wordlist import WordList

FOLDER = Path(__file__).with_name("data")
INDEX = FOLDER / "index.json"
EARLIER = FOLDER / "earlier"


@cache
def shipped() -> dict[str, LexiconInfo]:
    """Return the shipped lexicons by name."""
    return {info.name: info for info in msgspec.json.decode(INDEX.read_bytes(), type=list[LexiconInfo])}


def shipped_file(name: str) -> Path:
    """Return where a shipped list is, compressed."""
    return FOLDER / f"{name}.txt.gz"


@cache
def earlier() -> dict[str, str]:
    """Return the name of each list that has been replaced, by its hash."""
    names = (path.name.split(".") for path in sorted(EARLIER.glob("*.diff.gz")))
    return {sha256: name for name, sha256, *_ in names}


def earlier_file(name: str, sha256: str) -> Path:
    """Return where the difference is between today's list and one that it replaced."""
    return EARLIER / f"{name}.{sha256}.diff.gz"


def was_shipped(sha256: str) -> bool:
    """Tell whether this is the hash of a built-in list, of this version or of an earlier one."""
    return sha256 in earlier() or any(info.sha256 == sha256 for info in shipped().values())


def difference(today: WordList, before: WordList) -> bytes:
    """Return what `restored` needs to make `before` from `today`: sorted lines of +WORD or -WORD, gzipped."""
    new, old = set(today), set(before)
    lines = sorted([*(f"+{word}\n" for word in old - new), *(f"-{word}\n" for word in new - old)])
    return gzip.compress("".join(lines).encode("ascii"), mtime=0)


def restored(today: WordList, changes: bytes) -> WordList:
    """Return the list from which `difference` made `changes`."""
    lines = gzip.decompress(changes).decode("ascii").split()
    put_back = [line[1:] for line in lines if line[0] == "+"]
    newer = {line[1:] for line in lines if line[0] == "-"}
    # The words pass one at a time: all of them as strings would take 25 MB, which a process then keeps.
    content = io.BytesIO()
    for word in heapq.merge((word for word in today if word not in newer), put_back):
        content.write(f"{word}\n".encode("ascii"))
    return WordList(content.getvalue())
