"""An uploaded list, and what is made of it. `drafting` does the work."""

from msgspec import Struct

MAX_LIST_BYTES = 10 * 2**20
"""Of an upload, and again once it is uncompressed."""
MAX_LIST_WORDS = 1_000_000
MAX_STORED_BYTES = 2 * 2**20
"""Of the resulting list, compressed. The engine's graph of random letters is 75 times that size."""


class Upload(Struct, frozen=True):
    """`base` is a list, compressed. `remove` is words as typed, between commas or spaces."""

    file: bytes
    column: str | None
    remove: str
    base: bytes | None


class Example(Struct, frozen=True):
    line: int
    text: str


class Skipped(Struct, frozen=True):
    reason: str
    lines: int
    examples: list[Example]


class ReadWords(Struct, frozen=True):
    """What the reader found. `report` says in English what `skipped`, `cut` and `repeats` hold."""

    words: int
    sample: list[str]
    skipped: list[Skipped]
    cut: int
    """Lines of which only the first word was taken."""
    repeats: int
    report: list[str]


class Changes(Struct, frozen=True):
    """`added` and `removed` count the words by which the list differs from its base."""

    read: ReadWords | None
    read_to_remove: ReadWords | None
    added: int
    removed: int


class Draft(Struct, frozen=True):
    compressed: bytes
    sha256: str
    words: int
    changes: Changes
