"""When a house bot challenges. It never names a valid word, so a challenge never costs it anything."""

import zlib

from lettrine.messages.bots import Level
from lettrine.rules.board import Board

SUSPICION: dict[Level, float] = {"beginner": 0.1, "casual": 0.25, "club": 0.75, "expert": 1, "master": 1}
"""How often each level challenges a move that holds a non-word."""


def looks_closely(level: Level, board: Board) -> bool:
    """It depends on the board alone, so that two workers agree, and a seeded game can be played again."""
    return zlib.crc32("".join(board).encode()) < SUSPICION[level] * 2**32
