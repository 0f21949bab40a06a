"""What the records service can be asked about puzzles. Only an outcome tells of an answer."""

from msgspec import Struct

from lettrine.messages.advice import Theme, WeighedTurn
from lettrine.request import RecordsRequest
from lettrine.rules.board import Board, Tile
from lettrine.rules.tiles import Language


class SolverRatingChange(Struct, frozen=True):
    before: int
    after: int


class FirstTry(Struct, frozen=True):
    """`tiles` is empty if the player gave up."""

    puzzle: str
    at: int
    solved: bool
    tiles: tuple[Tile, ...]
    score: int
    rating: SolverRatingChange


class PuzzleOutcome(Struct, frozen=True, kw_only=True):
    """`tiles` and `score` are the try's. `game` is the one that the position is from."""

    solved: bool
    tiles: tuple[Tile, ...]
    score: int
    answer: WeighedTurn
    themes: tuple[Theme, ...]
    lead: float
    game: str | None
    rated: bool
    rating: SolverRatingChange


class PuzzleView(Struct, frozen=True, kw_only=True):
    """`tried` and `solved` count first tries. `outcome` is that of the caller's own."""

    id: str
    language: Language
    lexicon: str
    board: Board
    rack: str
    rating: int
    tried: int
    solved: int
    outcome: PuzzleOutcome | None


class SolverRating(Struct, frozen=True):
    language: Language
    rating: int
    provisional: bool
    tried: int
    solved: int


class PickPuzzle(RecordsRequest[PuzzleView], frozen=True, tag="pick_puzzle"):
    player: str | None
    language: Language
    theme: Theme | None
    common: bool


class ShowDailyPuzzle(RecordsRequest[PuzzleView], frozen=True, tag="show_daily_puzzle"):
    player: str | None
    language: Language


class ShowPuzzle(RecordsRequest[PuzzleView], frozen=True, tag="show_puzzle"):
    player: str | None
    puzzle: str


class TryPuzzle(RecordsRequest[PuzzleOutcome], frozen=True, tag="try_puzzle"):
    """`tiles` are sorted. With none, the player gives up."""

    player: str
    puzzle: str
    attempt: str
    tiles: tuple[Tile, ...]


class ListSolverRatings(RecordsRequest[list[SolverRating]], frozen=True, tag="list_solver_ratings"):
    player: str


class ExportFirstTries(RecordsRequest[list[FirstTry]], frozen=True, tag="export_first_tries"):
    """A page, by puzzle, from the first that comes after the puzzle `after`."""

    player: str
    after: str
