"""What the workers can be asked about one position."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lettrine.lexicons.info import LexiconInfo
from lettrine.messages.advice import Advice
from lettrine.messages.entered_games import Rack
from lettrine.request import WorkersRequest
from lettrine.rules.board import SIZE, Tile
from lettrine.rules.presets import Preset, Rules
from lettrine.rules.tiles import RACK_SIZE

MAX_SECONDS = 8

Row = Annotated[str, Meta(min_length=SIZE, max_length=SIZE, pattern=r"^[A-Za-z.]{15}$")]
Score = Annotated[int, Meta(ge=-100_000, le=100_000)]


class TriedTurn(Struct, frozen=True):
    """A move has its tiles, and a swap its letters."""

    type: Literal["move", "swap", "skip"]
    tiles: Annotated[tuple[Tile, ...], Meta(max_length=RACK_SIZE)] | Rack = ""


class NewAnalysis(Struct, frozen=True, kw_only=True):
    """A position of a game for two, with the mover's score first. `seconds` is the last step's length."""

    lexicon: Annotated[str, Meta(max_length=100)] = "en"
    rules: Preset | Rules = "club"
    board: Annotated[tuple[Row, ...], Meta(min_length=SIZE, max_length=SIZE)]
    rack: Annotated[Rack, Meta(min_length=1)]
    opponent_rack: Rack | None = None
    scores: tuple[Score, Score] = (0, 0)
    tried: TriedTurn | None = None
    seconds: Annotated[float, Meta(ge=0, le=MAX_SECONDS)] = 4


class PositionAnalysis(Struct, frozen=True):
    """`seconds` is the length of the step that gave `advice`, which is null before the first."""

    id: str
    status: Literal["running", "done", "failed"]
    seconds: float = 0
    advice: Advice | None = None


class StartAnalysis(WorkersRequest[PositionAnalysis], frozen=True, tag="start_analysis"):
    """The engine's time is counted against `player`, if there is one, and `address`."""

    id: str
    asked: NewAnalysis
    lexicon: LexiconInfo
    player: str | None
    address: str


class ShowAnalysis(WorkersRequest[PositionAnalysis], frozen=True, tag="show_analysis"):
    id: str
