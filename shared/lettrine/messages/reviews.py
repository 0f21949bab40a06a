"""What the workers can be asked, and what a review holds."""

from typing import Literal

from msgspec import Struct

from lettrine.formats.sheet import Sheet
from lettrine.lexicons.info import LexiconInfo
from lettrine.messages.advice import Method, Reason, WeighedTurn
from lettrine.request import WorkersRequest
from lettrine.rules.board import Tile
from lettrine.rules.tiles import Language

MAX_REVIEWED_TURNS = 300


class Suggestion(Struct, frozen=True):
    """A legal move. `square` is in the game's notation, and `leave` is what stays on the rack."""

    tiles: tuple[Tile, ...]
    word: str
    square: str
    score: int
    leave: str


class ReviewedTurn(Struct, frozen=True):
    """`entry` is the turn's place in the sheet. `best` has the top scores, and is empty with no rack."""

    entry: int
    turn: int
    seat: int
    score: int
    missed: int
    best: tuple[Suggestion, ...]
    win_chance: float
    """The mover's, after this turn."""
    choices: tuple[WeighedTurn, ...] = ()
    """The best turns, the best first. This and the fields below need the whole rack."""
    played: WeighedTurn | None = None
    equity_lost: float | None = None
    reason: Reason | None = None
    """Given only if the loss is large enough to be called a mistake."""
    method: Method | None = None
    luck: float | None = None
    """The equity that this rack offered, less what the tiles kept for it offer on average."""


class ReviewedPlayer(Struct, frozen=True):
    """Over the turns whose rack is known. `share` is `scored` over `possible`, if anything was."""

    scored: int
    possible: int
    share: float | None
    accuracy: float | None
    """From 0 to 1."""
    equity_lost: float
    luck: float


class TurningPoint(Struct, frozen=True):
    turn: int
    reason: Literal["lead", "miss"]


class Review(Struct, frozen=True):
    """`done` of `total` turns have been looked at. The lists come early, and are final once it is `done`."""

    id: str
    status: Literal["running", "done", "failed"]
    lexicon: str
    done: int
    total: int
    turns: tuple[ReviewedTurn, ...] = ()
    players: tuple[ReviewedPlayer, ...] = ()
    turning_points: tuple[TurningPoint, ...] = ()
    chances: tuple[tuple[float, ...], ...] = ()
    """Each seat's chance of winning: at the start, and then after each of `turns`."""


class Hints(Struct, frozen=True):
    """The best first, counting the worth of the tiles kept."""

    moves: tuple[Suggestion, ...]


class StartReview(WorkersRequest[Review], frozen=True, tag="start_review"):
    """Answered with the Review so far. `lexicon` stands in for the sheet's own list, if that is missing.

    The review of a `game` on this server is stored, and a `public` one may give puzzles.
    """

    id: str
    sheet: Sheet
    lexicon: LexiconInfo
    player: str | None
    address: str
    game: str | None = None
    public: bool = False


class ShowReview(WorkersRequest[Review], frozen=True, tag="show_review"):
    id: str


class SuggestMoves(WorkersRequest[Hints], frozen=True, tag="suggest_moves"):
    game: str
    player: str


class PrepareEngine(WorkersRequest[None], frozen=True, tag="prepare_engine"):
    """A room will soon need tops in this lexicon."""

    lexicon_sha256: str
    language: Language
