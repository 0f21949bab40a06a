"""All that the event store knows about a kind of stream."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Generic, TypeVar

from msgspec import Struct

from lettrine.eventstore.effects import Effects
from lettrine.formats.chain import ChainedLine
from lettrine.streams.keys import StreamKeys


class History(Struct, frozen=True, gc=False):
    """A stream as of one line, whose `version`, `hash` and `at` these are. A kind adds its own state."""

    stream: str
    version: int
    hash: str
    at: int


L = TypeVar("L", bound=ChainedLine[Any])
H = TypeVar("H", bound=History)

Step = tuple[L, H]
"""A line, and the history just after it."""


@dataclass(frozen=True)
class StreamKind(Generic[L, H]):
    """Every function here is pure."""

    keys: StreamKeys
    read_line: Callable[[bytes], L]
    is_last: Callable[[L], bool]
    """Tell whether nothing can follow this line."""
    evolve: Callable[[H | None, L], H]
    effects: Callable[[H | None, Sequence[Step[L, H]], H], Effects]
    """Return what follows from going from one history, through some steps or none, to another."""
    attachment: Callable[[str], str]
    """Name a key that lives as long as the stream: it must exist at the first append, and then stops
    expiring; it is backed up with the stream, and deleted with it. Its value is its owner's business."""
    size: Callable[[H], int] = attrgetter("version")
    """Return how many ordinary lines would cost as much to fold, and to keep, as this history."""

    def fold(self, texts: Iterable[bytes], history: H | None = None) -> list[Step[L, H]]:
        """Return a step for each of the stored lines that follow `history`, or else start a log."""
        steps = []
        for line in map(self.read_line, texts):
            history = self.evolve(history, line)
            steps.append((line, history))
        return steps
