"""The move generator, as Python sees it. Boards and racks are bytes here: see `kernels/layout.py`."""

import threading
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lettrine.engine.kernels import layout
from lettrine.engine.kernels.anagrams import Anagrams
from lettrine.engine.kernels.best import SEARCH, find_best
from lettrine.engine.kernels.bounds import MOST_BLANKS
from lettrine.engine.kernels.layout import DOWN, LINE, TILE, TILE_BITS, Record, Records
from lettrine.engine.kernels.nodes import Graph
from lettrine.engine.kernels.search import FULL, find_moves
from lettrine.engine.kernels.worth import Worth, best_of
from lettrine.engine.position import SeatPosition
from lettrine.rules.board import EMPTY, SIZE, Board, Tile
from lettrine.rules.placement import Word
from lettrine.rules.tiles import BLANK, RACK_SIZE

_EMPTY = ord(EMPTY)
_TILES = frozenset(b"?ABCDEFGHIJKLMNOPQRSTUVWXYZ")
_SQUARES = frozenset(b".ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
_FIRST_ROOM = 1 << 15


class Found(NamedTuple):
    """One item of `layout.MOVE`."""

    tiles: int
    score: int
    start: int
    kept: int
    crossings: int


class _Room(threading.local):
    """Each thread's working memory. It doubles whenever a search runs out."""

    def __init__(self) -> None:
        self.work = np.zeros(1, layout.WORK)[0]
        self.search = np.zeros(1, SEARCH)
        self.best = self.search["best"]
        self.resize(_FIRST_ROOM)

    def resize(self, size: int) -> None:
        self.paths, self.moves = np.empty(size, layout.PATH), np.empty(size, layout.MOVE)


_room = _Room()


class Generator:
    """Lists moves in one graph, by one game's values, premiums and bonus. Threads may share it."""

    def __init__(self, graph: Graph, position: SeatPosition) -> None:
        self.graph = graph
        values = tuple(position.tiles.values.items())
        self.scoring = _scoring(values, position.premiums, position.rules.seven_tile_bonus)

    def moves(self, board: bytes, rack: bytes) -> Records:
        """Return every legal move once, as `layout.MOVE`. This thread's next call overwrites them."""
        room = _room
        while True:
            found = find_moves(self.graph, board, rack, self.scoring, room.work, room.paths, room.moves)
            if found != FULL:
                return room.moves[:found]
            room.resize(2 * len(room.moves))

    def best(self, anagrams: Anagrams, board: bytes, rack: bytes, worth: Worth) -> Found | None:
        """Return a move with the most points and worth together. `anagrams` holds the graph's words."""
        if rack.count(layout.BLANK) > MOST_BLANKS:
            moves = self.moves(board, rack)
            return found_at(moves, best_of(moves, worth)) if len(moves) else None
        room = _room
        if find_best(self.graph, anagrams, board, rack, worth, self.scoring, room.search):
            return found_at(room.best, 0)
        return None


def encoded(position: SeatPosition, rack_size: int = RACK_SIZE) -> tuple[bytes, bytes]:
    """Return the board and the sorted rack. Raises `ValueError` for what a kernel must not be given."""
    board, rack = "".join(position.board).encode(), bytes(sorted(position.rack.encode()))
    if len(board) != SIZE * SIZE or not _SQUARES.issuperset(board):
        raise ValueError(f"A board has {SIZE} rows of {SIZE} letters or dots.")
    if len(rack) > min(rack_size, layout.SLOTS) or not _TILES.issuperset(rack):
        raise ValueError(f"A rack has up to {rack_size} capital letters or {BLANK}.")
    if not all(0 <= opponent.tiles <= RACK_SIZE for opponent in position.opponents):
        raise ValueError(f"An opponent has up to {RACK_SIZE} tiles.")
    if position.bag < 0:
        raise ValueError("A bag has no fewer than 0 tiles.")
    return board, rack


def found_at(moves: Records, index: int) -> Found:
    return Found._make(moves.item(index))


def part_of(rack: bytes, slots: int) -> bytes:
    return bytes([tile for slot, tile in enumerate(rack) if slots >> slot & 1])


def tiles_of(board: bytes, move: Found) -> tuple[Tile, ...]:
    """Return the move's new tiles, in reading order."""
    return tuple(
        [Tile(*divmod(at, SIZE), chr(tile).upper(), chr(tile).islower()) for at, tile in _laid(board, move)]
    )


def found_for(word: Word, score: int, kept: int) -> Found:
    """Return the move whose main word this is. Its cross-words are not counted."""
    tiles = sum((ord(word.text[at]) & TILE) << TILE_BITS * nth for nth, at in enumerate(word.fresh))
    start = word.row * LINE + word.col if word.across else DOWN + word.col * LINE + word.row
    return Found(tiles, score, start + 1, kept, 0)


def after(board: bytes, move: Found) -> bytes:
    squares = bytearray(board)
    for at, tile in _laid(board, move):
        squares[at] = tile
    return bytes(squares)


def _laid(board: bytes, move: Found) -> list[tuple[int, int]]:
    """Return each new tile's square, and its letter in ASCII."""
    line, offset = divmod(move.start % DOWN - 1, LINE)
    at, step = (line * SIZE + offset, 1) if move.start < DOWN else (offset * SIZE + line, SIZE)
    laid, tiles = [], move.tiles
    while tiles:
        if board[at] == _EMPTY:
            laid.append((at, 64 | tiles & TILE))
            tiles >>= TILE_BITS
        at += step
    return laid


@lru_cache(maxsize=32)
def _scoring(values: tuple[tuple[str, int], ...], premiums: Board, bonus: int) -> Record:
    scoring: Record = np.zeros(1, layout.SCORING)[0]
    scoring["bonus"] = bonus
    for tile, value in values:
        scoring["values"][ord(tile) & TILE] = value
    for row, line in enumerate(premiums):
        for col, premium in enumerate(line):
            places = [row * LINE + col + 1, DOWN + col * LINE + row + 1]
            scoring["letter_factor"][places] = {"d": 2, "t": 3}.get(premium, 1)
            scoring["word_factor"][places] = {"D": 2, "T": 3}.get(premium, 1)
    return scoring
