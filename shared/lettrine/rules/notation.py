"""Names of squares: `8D` goes across and `D8` down in English; `H4` and `4H` in French."""

import re

from lettrine.rules.board import EMPTY, SIZE, Board, Tile
from lettrine.rules.tiles import Language

_START = re.compile(r"(?P<before>[0-9]{1,2})?(?P<letter>[A-O])(?P<after>[0-9]{1,2})?")


def start_name(row: int, col: int, across: bool, language: Language = "en") -> str:
    """Name the first square of a word, and its direction."""
    parts = (str(row + 1), chr(65 + col)) if language == "en" else (chr(65 + row), str(col + 1))
    return "".join(parts if across else reversed(parts))


def parse_start(name: str, language: Language = "en") -> tuple[int, int, bool]:
    """Return the row, the column and whether the word goes across. Raise ValueError for no square."""
    found = _START.fullmatch(name.upper())
    if not found or bool(found["before"]) == bool(found["after"]):
        raise ValueError(f"{name!r} is not a square")
    number, letter = int(found["before"] or found["after"]) - 1, ord(found["letter"]) - 65
    if not 0 <= number < SIZE:
        raise ValueError(f"{name!r} is off the board")
    if language == "en":
        return number, letter, bool(found["before"])
    return letter, number, bool(found["after"])


def tiles_of(board: Board, start: str, word: str, language: Language = "en") -> tuple[Tile, ...]:
    """Return the new tiles of a written move. Raise ValueError if it does not fit the board.

    Lower case is a blank. A tile that is already there is written as its letter or as `.`.
    """
    row, col, across = parse_start(start, language)
    if (col if across else row) + len(word) > SIZE:
        raise ValueError(f"{start} {word} runs off the board")
    tiles = []
    for at, letter in enumerate(word):
        r, c = (row, col + at) if across else (row + at, col)
        there = board[r][c]
        if there == EMPTY and letter != EMPTY:
            tiles.append(Tile(r, c, letter.upper(), letter.islower()))
        elif there == EMPTY or letter.upper() not in (EMPTY, there.upper()):
            holds = "is empty" if there == EMPTY else f"holds {there}"
            raise ValueError(f"{start} {word} does not fit: {start_name(r, c, False, language)} {holds}")
    return tuple(tiles)
