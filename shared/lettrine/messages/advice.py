"""What the engine thinks of a position, as analyses, reviews and puzzles show it."""

from typing import Literal

from msgspec import Struct

from lettrine.rules.board import Board, Tile
from lettrine.rules.tiles import Language

Method = Literal["equity", "simulation", "endgame"]
"""How turns were weighed: by their points and leaves, by playing on with many deals, or by the solver."""

Reason = Literal[
    "withdrawn", "goes_out", "endgame", "bingo", "keeps_blank", "keeps_s", "swap", "points", "leave", "board"
]
"""Why the best turn beats the one played. With `board`, it is for what it leaves open, or shuts."""

Theme = Literal["bingo", "blank", "hook", "parallel", "extension", "triple", "leave"]


class WeighedTurn(Struct, frozen=True):
    """`tiles` is as in a turn of the API, and empty for a skip. Only a move has a `word` and a `square`."""

    type: Literal["move", "swap", "skip"]
    tiles: tuple[Tile, ...] | str
    score: int
    equity: float
    """In points. In a solved endgame, it is the spread from here to the end."""
    win_chance: float
    """The mover's, after this turn. A draw counts as half."""
    word: str
    square: str
    leave: str


class Advice(Struct, frozen=True):
    best: tuple[WeighedTurn, ...]
    """The best first. There is always at least one."""
    spread: int | None
    """With an empty bag and one opponent, the mover's points less theirs from here to the end."""
    exact: bool
    """Whether `spread` and the first turn are proved."""
    method: Method
    tried: WeighedTurn | None = None
    """The turn that was asked about, weighed in the same way."""


class Puzzle(Struct, frozen=True, kw_only=True):
    """A position under the `club` rules, whose best move leads every other turn by `lead` of equity."""

    language: Language
    board: Board
    rack: str
    answer: WeighedTurn
    lead: float
    themes: tuple[Theme, ...]
    common: bool
    """Whether every word that the answer makes is a common one."""
    difficulty: int
    """A first rating, guessed from what makes a move hard to see."""
