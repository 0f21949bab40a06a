"""All that a bot knows: a seat's view, and the game's public set-up."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from lettrine.rules.board import EMPTY, PREMIUMS, Board
from lettrine.rules.presets import Rules
from lettrine.rules.tiles import BLANK, TILE_SETS, Language, TileSet


class Opponent(Struct, frozen=True):
    """`tiles` is a count."""

    tiles: int
    score: int


class SeatPosition(Struct, frozen=True, kw_only=True):
    """A game as the seat to move sees it. `bag` is a count."""

    board: Board
    rack: str
    bag: int
    score: int
    opponents: tuple[Opponent, ...]
    """Those still playing, in turn order from the next to move."""
    tiles: TileSet
    premiums: Board
    rules: Rules
    idle: int = 0
    """This seat's skips and swaps since anybody last laid a tile."""

    @property
    def unseen(self) -> str:
        """The tiles that are neither on the board nor on this rack, sorted."""
        laid = [BLANK if square.islower() else square for square in "".join(self.board).replace(EMPTY, "")]
        return "".join(sorted((Counter(self.tiles.counts) - Counter([*laid, *self.rack])).elements()))

    @property
    def swappable(self) -> int:
        """How many tiles a swap may hold: 0 if the rules allow none."""
        return min(len(self.rack), self.bag) if self.bag >= self.rules.swap_min_bag else 0


Position = SeatPosition
"""Its former name."""


def alone(board: Board, rack: str, language: Language, rules: Rules) -> SeatPosition:
    """Return a position outside any game: the usual tiles and premiums, and all the unseen in the bag."""
    tiles = TILE_SETS[language]
    position = SeatPosition(
        board=board, rack=rack, bag=0, score=0, opponents=(), tiles=tiles, premiums=PREMIUMS, rules=rules
    )
    return replace(position, bag=len(position.unseen))
