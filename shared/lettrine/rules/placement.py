"""Where tiles may be laid, and which words they then make."""

from collections.abc import Sequence

from msgspec import Struct

from lettrine.errors import Refused
from lettrine.rules.board import CENTRE, EMPTY, SIZE, Board, Tile, with_tiles
from lettrine.rules.letters import is_spelled


class Word(Struct, frozen=True, array_like=True, gc=False):
    """A run of letters, as on the board. `fresh` holds the places in `text` of the new tiles."""

    row: int
    col: int
    across: bool
    text: str
    fresh: tuple[int, ...]


def words_made(board: Board, tiles: Sequence[Tile]) -> tuple[Word, ...]:
    """Return the words that laying `tiles` makes, the main one first, or refuse the placement."""
    _check_squares(board, tiles)
    first = tiles[0]
    across = all(tile.row == first.row for tile in tiles)
    if not across and any(tile.col != first.col for tile in tiles):
        raise Refused("not_in_line", "Lay all your tiles in one row or one column.")

    squares = "".join(with_tiles(board, tiles))
    main = _run(squares, sorted(tiles), across)
    if main.fresh[-1] >= len(main.text):
        raise Refused("gap", "Leave no empty square between your tiles.")
    runs = (main, *[_run(squares, (tile,), not across) for tile in tiles])
    words = tuple([run for run in runs if len(run.text) > 1])

    if board[CENTRE][CENTRE] == EMPTY:
        if squares[CENTRE * SIZE + CENTRE] == EMPTY:
            raise Refused("centre_not_covered", "The first move must cover the centre square.")
        if not words:
            raise Refused("too_short", "The first move needs two tiles or more.")
    elif all(len(word.text) == len(word.fresh) for word in words):
        raise Refused("not_connected", "Your move must touch a tile that is already on the board.")
    return words


def _check_squares(board: Board, tiles: Sequence[Tile]) -> None:
    if not tiles:
        raise Refused("too_short", "A move needs at least one tile.")
    for tile in tiles:
        if len(tile.letter) != 1 or not is_spelled(tile.letter):
            raise Refused("invalid_request", "Each tile, a blank too, stands for one letter from A to Z.")
        if not (0 <= tile.row < SIZE and 0 <= tile.col < SIZE):
            raise Refused("off_board", f"Rows and columns go from 0 to {SIZE - 1}.")
    if len({(tile.row, tile.col) for tile in tiles if board[tile.row][tile.col] == EMPTY}) < len(tiles):
        raise Refused("square_taken", "Lay each tile on an empty square of its own.")


def _run(squares: str, tiles: Sequence[Tile], across: bool) -> Word:
    """Return the unbroken run through the first of `tiles`, which are in order."""
    row, col = tiles[0].row, tiles[0].col
    line, at = (squares[row * SIZE : (row + 1) * SIZE], col) if across else (squares[col::SIZE], row)
    start = line.rfind(EMPTY, 0, at) + 1
    text = line[start:].partition(EMPTY)[0]
    if across:
        return Word(row, start, True, text, tuple([tile.col - start for tile in tiles]))
    return Word(start, col, False, text, tuple([tile.row - start for tile in tiles]))
