"""All that a bot knows: a seat's view, and the game's public set-up."""

from string import ascii_lowercase

from msgspec import Struct
from msgspec.structs import replace

from lettrine.engine.possible import ImpossiblePosition, check_possible
from lettrine.rules.board import EMPTY, PREMIUMS, Board
from lettrine.rules.presets import Rules
from lettrine.rules.tiles import BLANK, RACK_SIZE, TILE_SETS, Language, TileSet

_AS_TILES = str.maketrans(ascii_lowercase, BLANK * len(ascii_lowercase), EMPTY)


class Opponent(Struct, frozen=True):
    """`tiles` is a count."""

    tiles: int
    score: int
    known: str = ""
    """Those of the tiles that an analysis is told of. A bot knows none."""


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
        seen = "".join(self.board).translate(_AS_TILES) + self.rack
        return "".join(
            [tile * (count - seen.count(tile)) for tile, count in sorted(self.tiles.counts.items())]
        )

    @property
    def is_endgame(self) -> bool:
        """Tell whether one opponent holds all the unseen tiles, with none in the bag or set aside."""
        return not self.bag and [opponent.tiles for opponent in self.opponents] == [len(self.unseen)]

    @property
    def scores(self) -> list[int]:
        """This seat's, then its opponents'."""
        return [self.score, *[opponent.score for opponent in self.opponents]]

    @property
    def rack_sizes(self) -> list[int]:
        """This seat's, then its opponents'."""
        return [len(self.rack), *[opponent.tiles for opponent in self.opponents]]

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


def facing(
    board: Board,
    rack: str,
    language: Language,
    rules: Rules,
    *,
    scores: tuple[int, int] = (0, 0),
    opponent_rack: str | None = None,
) -> SeatPosition:
    """Return a position of a game for two, or raise `ValueError` with what makes it impossible.

    The opponent holds seven of the unseen tiles, or all of them. Either rack may be given in part.
    """
    position, known = alone(board, rack, language, rules), opponent_rack or ""
    check_possible(board, rack, position.tiles, known)
    if not rack:
        raise ValueError("the rack is empty")
    if not position.bag:
        raise ImpossiblePosition("no tile is left for the opponent, so the game is over", "game_over")
    opponent = Opponent(min(RACK_SIZE, position.bag), scores[1], known)
    return replace(position, bag=position.bag - opponent.tiles, score=scores[0], opponents=(opponent,))
