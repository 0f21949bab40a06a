"""The score sheet: what a log and a GCG file both become, and all that replay and review read.

It holds what its file recorded, right or wrong, and the position after every entry, so that a reader
needs no rule. Names and notes are plain text, which whoever shows them must escape.
"""

from bisect import bisect_right
from typing import Literal

from msgspec import Struct

from lettrine.rules.board import Board, Tile
from lettrine.rules.events import Result
from lettrine.rules.game import Status
from lettrine.rules.presets import ChallengeRule
from lettrine.rules.score import WordScore
from lettrine.rules.tiles import Language, TileSet

Leaving = Literal["resignation", "timeout", "abandonment"]
Adjustment = Literal["withdrawal", "challenge_bonus", "time_penalty", "rack_gain", "rack_loss"]
Kind = Literal["move", "swap", "skip"] | Leaving | Adjustment

TURN_KINDS: tuple[Kind, ...] = ("move", "swap", "skip")
"""The entries that count in a view's `turn`."""


class Player(Struct, frozen=True, gc=False):
    """Only a log has an `id`, and only a GCG file a `nickname`."""

    name: str
    id: str | None = None
    nickname: str | None = None


class Position(Struct, frozen=True, gc=False):
    """`racks` and `scores` are by seat. A GCG file may give a rack in part or not at all, and has no bag."""

    board: Board
    racks: tuple[str | None, ...]
    scores: tuple[int, ...]
    to_move: int | None
    bag: int | None = None


class Play(Struct, frozen=True, gc=False):
    """A move. `word` is spelled in full from its first square, with blanks in lower case."""

    row: int
    col: int
    across: bool
    start: str
    """The first square and the direction, in the notation of the game's language."""
    word: str
    tiles: tuple[Tile, ...]
    """The new tiles."""
    words: tuple[WordScore, ...] = ()
    """Each word with its points, which only a log records."""


class Entry(Struct, frozen=True, kw_only=True, gc=False):
    kind: Kind
    seat: int
    line: int
    """Where the file has it, from 1. In a log, the event's version."""
    turn: int
    """The turns taken so far, this one included if it is one."""
    rack: str | None
    """The rack as recorded: for a turn, the one that it was taken from."""
    score: int
    total: int
    play: Play | None = None
    """The move, or the move that is withdrawn."""
    letters: str = ""
    """The tiles swapped, if they are known; or those counted in a rack's gain or loss."""
    swapped: int = 0
    """How many tiles were swapped."""
    challenged: tuple[str, ...] = ()
    """The words named by the challenge that this entry comes of, which only a log records."""
    note: str = ""
    after: Position


class Sheet(Struct, frozen=True, kw_only=True, gc=False):
    """A record that stops before the game's end has the status `playing`, and no result."""

    source: Literal["log", "gcg"]
    id: str | None = None
    title: str = ""
    description: str = ""
    language: Language
    tiles: TileSet
    premiums: Board
    seven_tile_bonus: int
    challenge: ChallengeRule = "void"
    """Of GCG files, only ours say which rule it was."""
    lexicon: str | None = None
    lexicon_sha256: str | None = None
    house_words: tuple[str, ...] = ()
    """The words that the players agreed to add to the lexicon."""
    players: tuple[Player, ...]
    opening: Position
    entries: tuple[Entry, ...]
    status: Status
    result: Result | None = None
    warnings: tuple[str, ...] = ()
    """What the reader filled in or set aside, each as a sentence that names a line."""

    @property
    def turns(self) -> int:
        return self.entries[-1].turn if self.entries else 0

    @property
    def final(self) -> Position:
        return self.before(len(self.entries))

    def before(self, index: int) -> Position:
        """Return the position just before `entries[index]`."""
        return self.entries[index - 1].after if index else self.opening

    def entries_until(self, turn: int) -> tuple[Entry, ...]:
        """Return all that precedes the turn after `turn`: its withdrawal, a resignation, the ending."""
        return self.entries[: bisect_right(self.entries, turn, key=lambda entry: entry.turn)]

    def position(self, turn: int) -> Position:
        """Return the position after `entries_until(turn)`."""
        return self.before(len(self.entries_until(turn)))
