"""A slow, plain move generator, to check other code against.

It shares only data with the rules library (tile values and premium squares), and none of its
placement or scoring code. It finds the moves across, then turns the board over for the moves down.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from lettrine.rules.board import PREMIUMS, Tile
from lettrine.rules.tiles import TILE_SETS


class Play(NamedTuple):
    """A legal move, with its tiles in reading order."""

    tiles: tuple[Tile, ...]
    score: int


class PlainGenerator:
    """Boards and racks are as in a view. `words` is the lexicon, as a set in upper case."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = frozenset(word.upper() for word in words)
        self._longest = max(map(len, self.words), default=0)
        # Each start of a word, and the letters that can come next.
        following = defaultdict(str)
        for prefix in {word[:end] for word in self.words for end in range(1, len(word) + 1)}:
            following[prefix[:-1]] += prefix[-1]
        self._following = dict(following)
        self._fitting = cache(self._fitting)

    def moves(
        self, board: Sequence[str], rack: str, language: str = "en", seven_tile_bonus: int = 0
    ) -> list[Play]:
        """Return every legal move once, the best first, and equals in the order of their tiles."""
        values = TILE_SETS[language].values
        # Keyed by tiles, since one tile that makes two words is found in both directions.
        scores = {}
        for down in (False, True):
            grid, premiums = (_transposed(board), _transposed(PREMIUMS)) if down else (board, PREMIUMS)
            columns = _transposed(grid)
            for row in range(15):
                crossings = [_crossing(column, row) for column in columns]
                for start, word, laid in self._words_in_row(grid, row, crossings, rack):
                    squares = [((col, row) if down else (row, col), word[col - start]) for col in laid]
                    tiles = tuple(Tile(*at, letter.upper(), letter.islower()) for at, letter in squares)
                    score = _score(start, word, laid, crossings, premiums[row], values)
                    scores[tiles] = score + (seven_tile_bonus if len(tiles) == 7 else 0)
        plays = [Play(tiles, score) for tiles, score in scores.items()]
        return sorted(plays, key=lambda play: (-play.score, play.tiles))

    def best(
        self, board: Sequence[str], rack: str, language: str = "en", seven_tile_bonus: int = 0
    ) -> Play | None:
        """Return the first of `moves`, or None if there is no legal move."""
        return next(iter(self.moves(board, rack, language, seven_tile_bonus)), None)

    def _words_in_row(self, grid, row, crossings, rack):
        """Return each move across this row: its first column, its word and its new tiles' columns."""
        line = grid[row] + "."
        if not (anchors := _anchors(grid, row)):
            return []
        fitting = [self._fitting(above, below) for above, below in crossings]
        found = []

        def extend(start, word, laid, left):
            col = start + len(word)
            spelled = word.upper()
            following = self._following.get(spelled, "")
            if line[col] != ".":
                if line[col].upper() in following:
                    extend(start, word + line[col], laid, left)
                return
            if len(word) > 1 and spelled in self.words and anchors.intersection(laid):
                found.append((start, word, laid))
            if col == 15:
                return
            for letter in fitting[col].intersection(following):
                if letter in left:
                    extend(start, word + letter, (*laid, col), left.replace(letter, "", 1))
                if "?" in left:
                    extend(start, word + letter.lower(), (*laid, col), left.replace("?", "", 1))

        for start in range(15):
            reach = [col for col in range(start, 15) if line[col] == "."][: len(rack)]
            # A word that starts here must be able to grow as far as an anchor.
            reach = [col for col in reach if col - start < self._longest]
            if (start == 0 or line[start - 1] == ".") and anchors.intersection(reach):
                extend(start, "", (), rack)
        return found

    def _fitting(self, above, below):
        """Return the letters that may go between these two runs."""
        if not above and not below:
            return set(ascii_uppercase)
        return {letter for letter in ascii_uppercase if (above + letter + below).upper() in self.words}


def _transposed(grid):
    return ["".join(column) for column in zip(*grid, strict=True)]


def _crossing(column, row):
    """Return the runs of tiles just above and just below a square."""
    return column[:row].split(".")[-1], column[row + 1 :].split(".")[0]


def _anchors(grid, row):
    """Return the columns of this row of which a move must cover one."""
    if not "".join(grid).strip("."):
        return {7} if row == 7 else set()
    taken = {(r, c) for r in range(max(row - 1, 0), min(row + 2, 15)) for c in range(15) if grid[r][c] != "."}
    return {c for c in range(15) if taken & {(row - 1, c), (row + 1, c), (row, c - 1), (row, c + 1)}}


def _score(start, word, laid, crossings, premiums, values):
    def points(letters):
        return sum(values[letter] for letter in letters if letter.isupper())

    main, main_factor, crosswords = 0, 1, 0
    for col, letter in enumerate(word, start):
        if col not in laid:
            main += points(letter)
            continue
        tile = points(letter) * {"d": 2, "t": 3}.get(premiums[col], 1)
        factor = {"D": 2, "T": 3}.get(premiums[col], 1)
        main += tile
        main_factor *= factor
        if others := "".join(crossings[col]):
            crosswords += (tile + points(others)) * factor
    return main * main_factor + crosswords
