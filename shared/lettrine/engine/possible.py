"""Whether a game could have reached a board and a rack. Words are not checked: records hold bluffs."""

from collections import Counter
from string import ascii_letters, ascii_uppercase

from lettrine.errors import About
from lettrine.rules.board import CENTRE, EMPTY, SIZE, Board
from lettrine.rules.tiles import BLANK, RACK_SIZE, TileSet

Square = tuple[int, int]


class ImpossiblePosition(ValueError):
    """`about` holds the cause and its facts, for a page that must say them in another language."""

    def __init__(self, sentence: str, cause: str, **facts: str | int) -> None:
        super().__init__(sentence)
        self.about: About = {"cause": cause, **facts}


def check_possible(board: Board, rack: str, tiles: TileSet, opponent_rack: str = "") -> None:
    """Raise `ValueError`, with the cause, if not. Rows and columns in it count from 0."""
    _check_board(board)
    _check_rack(rack, "the rack")
    _check_rack(opponent_rack, "the opponent's rack")
    laid = {(row, col) for row in range(SIZE) for col in range(SIZE) if board[row][col] != EMPTY}
    if laid:
        _check_shape(laid)
    seen = Counter([BLANK if board[row][col].islower() else board[row][col] for row, col in laid])
    seen.update(rack + opponent_rack)
    for tile, count in sorted(seen.items()):
        if count > (most := tiles.counts.get(tile, 0)):
            name = "the blank" if tile == BLANK else tile
            racks = "racks" if opponent_rack else "rack"
            sentence = f"the board and the {racks} hold {count} of {name}, and the set has {most}"
            raise ImpossiblePosition(sentence, "too_many", tile=tile, count=count, most=most)


def _check_board(board: Board) -> None:
    if len(board) != SIZE:
        raise ValueError(f"the board must have {SIZE} rows, not {len(board)}")
    for number, row in enumerate(board):
        if len(row) != SIZE:
            raise ValueError(f"row {number} must have {SIZE} squares, not {len(row)}")
        if stray := row.strip(ascii_letters + EMPTY):
            raise ValueError(
                f"row {number} holds {stray[0]!r}, which is neither a letter from A to Z nor '.'"
            )


def _check_rack(rack: str, name: str) -> None:
    if stray := rack.strip(ascii_uppercase + BLANK):
        raise ValueError(f"{name} holds {stray[0]!r}, which is neither a capital from A to Z nor '?'")
    if len(rack) > RACK_SIZE:
        raise ValueError(f"{name} holds {len(rack)} tiles, and {RACK_SIZE} is the most")


def _check_shape(laid: set[Square]) -> None:
    if (CENTRE, CENTRE) not in laid:
        raise ImpossiblePosition("the board has tiles, but none on the centre", "no_centre")
    if len(laid) == 1:
        raise ImpossiblePosition("the board has one tile, and a first move lays at least two", "lone_tile")
    apart, reached = laid - {(CENTRE, CENTRE)}, [(CENTRE, CENTRE)]
    for row, col in reached:
        touching = apart & {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
        apart -= touching
        reached += touching
    if apart:
        row, col = min(apart)
        sentence = f"the tile at row {row}, column {col} is not connected to the centre"
        raise ImpossiblePosition(sentence, "not_connected", row=row, col=col)
