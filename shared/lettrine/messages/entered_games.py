"""Games that were played over the board and typed in, and what the records service can be asked of them."""

from typing import Annotated

from msgspec import Meta, Struct

from lettrine.formats.sheet import Sheet
from lettrine.lexicons.info import LexiconInfo
from lettrine.request import RecordsRequest
from lettrine.rules.board import Tile
from lettrine.rules.game import Status
from lettrine.rules.presets import Preset, Rules
from lettrine.rules.tiles import RACK_SIZE

MAX_ENTERED_GAMES = 200
"""For each player."""
MAX_ENTERED_TURNS = 200
MAX_TITLE = 80
MAX_NOTE = 500

Rack = Annotated[
    str, Meta(max_length=RACK_SIZE, pattern=r"^[A-Z?]*$(?!\n)", description="Capitals, and ? for a blank.")
]
Points = Annotated[int, Meta(ge=0, le=1000)]


class _Entered(Struct, frozen=True, kw_only=True, tag_field="type"):
    note: str = ""


class EnteredMove(_Entered, frozen=True, tag="move"):
    tiles: Annotated[tuple[Tile, ...], Meta(max_length=RACK_SIZE)]
    rack: Rack = ""


class EnteredSwap(_Entered, frozen=True, tag="swap"):
    """`count` stands in for `tiles` when they are not known."""

    tiles: Rack = ""
    count: Annotated[int, Meta(ge=0, le=RACK_SIZE)] = 0
    rack: Rack = ""


class EnteredSkip(_Entered, frozen=True, tag="skip"):
    rack: Rack = ""


class EnteredWithdrawal(_Entered, frozen=True, tag="withdrawal"):
    pass


class EnteredBonus(_Entered, frozen=True, tag="challenge_bonus"):
    points: Points


EnteredTurn = EnteredMove | EnteredSwap | EnteredSkip | EnteredWithdrawal | EnteredBonus


class EnteredGame(Struct, frozen=True, kw_only=True):
    """`racks`, as they are after the last turn, and `penalties` are by seat. A rack may be partial."""

    title: str = ""
    lexicon: Annotated[str, Meta(max_length=100)] = "en"
    rules: Preset | Rules = "club"
    players: Annotated[tuple[str, ...], Meta(min_length=2, max_length=4)]
    turns: Annotated[tuple[EnteredTurn, ...], Meta(max_length=MAX_ENTERED_TURNS)] = ()
    racks: tuple[Rack, ...] = ()
    penalties: tuple[Points, ...] = ()


class SavedGame(EnteredGame, frozen=True, kw_only=True):
    id: str
    saved_at: int


class ScoredGame(SavedGame, frozen=True, kw_only=True):
    """`awaits_racks` says that play has ended, but that the last racks are needed to count it."""

    sheet: Sheet
    bag: int
    awaits_racks: bool


class EnteredGameSummary(Struct, frozen=True):
    id: str
    title: str
    lexicon: str
    players: tuple[str, ...]
    scores: tuple[int, ...]
    turns: int
    status: Status
    saved_at: int


class SaveEnteredGame(RecordsRequest[ScoredGame], frozen=True, tag="save_entered_game"):
    player: str
    id: str
    game: EnteredGame
    lexicon: LexiconInfo


class ShowEnteredGame(RecordsRequest[ScoredGame], frozen=True, tag="show_entered_game"):
    player: str
    id: str


class DeleteEnteredGame(RecordsRequest[None], frozen=True, tag="delete_entered_game"):
    player: str
    id: str


class ListEnteredGames(RecordsRequest[list[EnteredGameSummary]], frozen=True, tag="list_entered_games"):
    """The last saved first."""

    player: str
    after: int
    limit: int


class ExportEnteredGames(RecordsRequest[list[SavedGame]], frozen=True, tag="export_entered_games"):
    """A page, by id, from the first that comes after the id `after`."""

    player: str
    after: str
