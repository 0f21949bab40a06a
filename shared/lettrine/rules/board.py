"""The board: 15 strings, with `.` for an empty square and lower case for a blank."""

from collections.abc import Iterable

from msgspec import Struct

from lettrine.rules.tiles import BLANK

Board = tuple[str, ...]

SIZE = 15
CENTRE = 7
EMPTY = "."
EMPTY_BOARD: Board = (EMPTY * SIZE,) * SIZE

# T triple word, D double word, t triple letter, d double letter.
PREMIUMS: Board = (
    "T..d...T...d..T",
    ".D...t...t...D.",
    "..D...d.d...D..",
    "d..D...d...D..d",
    "....D.....D....",
    ".t...t...t...t.",
    "..d...d.d...d..",
    "T..d...D...d..T",
    "..d...d.d...d..",
    ".t...t...t...t.",
    "....D.....D....",
    "d..D...d...D..d",
    "..D...d.d...D..",
    ".D...t...t...D.",
    "T..d...T...d..T",
)


class Tile(Struct, frozen=True, order=True, omit_defaults=True, gc=False):
    """A tile on a square. Rows and columns count from 0."""

    row: int
    col: int
    letter: str
    blank: bool = False


def from_rack(tiles: Iterable[Tile]) -> str:
    """Return the tiles as a rack holds them."""
    return "".join([BLANK if tile.blank else tile.letter for tile in tiles])


def with_tiles(board: Board, tiles: Iterable[Tile]) -> Board:
    """Return the board with `tiles` on it."""
    rows = list(board)
    for tile in tiles:
        row = rows[tile.row]
        letter = tile.letter.lower() if tile.blank else tile.letter
        rows[tile.row] = row[: tile.col] + letter + row[tile.col + 1 :]
    return tuple(rows)
