"""What a command needs from the dictionary, scoring and the bag. No question has a side effect."""

from msgspec import Struct

from lettrine.request import (
    BagRequest,
    DictionaryRequest,
    ScoringRequest,
)
from lettrine.rules.bag import Dealt
from lettrine.rules.board import Board
from lettrine.rules.placement import Word
from lettrine.rules.score import MoveScore


class InvalidWords(Struct, frozen=True, gc=False):
    words: tuple[str, ...]


class RackValues(Struct, frozen=True):
    values: tuple[int, ...]


class Drawn(Struct, frozen=True, gc=False):
    tiles: str


class Revealed(Struct, frozen=True):
    seed: str


class CheckWords(DictionaryRequest[InvalidWords], frozen=True, tag="check_words"):
    lexicon_sha256: str
    words: tuple[str, ...]


class ScoreMove(ScoringRequest[MoveScore], frozen=True, tag="score_move"):
    words: tuple[Word, ...]
    values: dict[str, int]
    premiums: Board
    seven_tile_bonus: int


class ValueRacks(ScoringRequest[RackValues], frozen=True, tag="value_racks"):
    racks: tuple[str, ...]
    values: dict[str, int]


class Deal(BagRequest[Dealt], frozen=True, tag="deal"):
    game: str
    commitment: str
    nonces: tuple[str, ...]
    bag: str


class Draw(BagRequest[Drawn], frozen=True, tag="draw"):
    game: str
    commitment: str
    nonces: tuple[str, ...]
    bag: str
    drawn: int
    wanted: int


class Reveal(BagRequest[Revealed], frozen=True, tag="reveal"):
    game: str
    commitment: str


Question = CheckWords | ScoreMove | ValueRacks | Deal | Draw | Reveal
Answer = InvalidWords | MoveScore | RackValues | Dealt | Drawn | Revealed
