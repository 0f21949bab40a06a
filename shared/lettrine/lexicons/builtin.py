"""The lists that ship inside the package. `scripts/build_lexicons.py` makes them."""

from functools import cache
from pathlib import Path

import msgspec

from lettrine.lexicons.info import LexiconInfo

FOLDER = Path(__file__).with_name("data")
INDEX = FOLDER / "index.json"


@cache
def shipped() -> dict[str, LexiconInfo]:
    """Return the shipped lexicons by name."""
    return {info.name: info for info in msgspec.json.decode(INDEX.read_bytes(), type=list[LexiconInfo])}


def shipped_file(name: str) -> Path:
    """Return where a shipped list is, compressed."""
    return FOLDER / f"{name}.txt.gz"
