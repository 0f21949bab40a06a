"""The memory that the search works in.

A board is 225 bytes as in a view, row after row, and a rack is its tiles as bytes. The search lays
the board out twice, as 15 rows and then from DOWN as 15 columns, with a wall before each line. A
place is an index into that, so one piece of code serves both directions.

A tile is its letter's symbol, plus AS_BLANK for a blank: the low six bits of its ASCII letter.
A part of a rack is a set of bits, one for each of its slots.
"""

from typing import Any

import numpy as np

LINE = 16
DOWN = 256
PLACES = 512

TILE_BITS = 6
TILE = 63
AS_BLANK = 32
BLANK = ord("?")
SLOTS = 8
"""The longest rack that the search takes, which is one of duplicate."""
PARTS = 128
"""The parts of a rack of seven. No longer one has its leaves valued."""

NO_CROSSING = -1

Record = Any
"""One item of a type below. Kernels read its fields as attributes."""
Records = Any

SCORING = np.dtype(
    [("values", "i4", 64), ("letter_factor", "i4", PLACES), ("word_factor", "i4", PLACES), ("bonus", "i4")],
    align=True,
)

MOVE = np.dtype(
    [
        ("tiles", "i8"),  # The new ones, in reading order from the lowest bits.
        ("score", "i4"),
        ("start", "i2"),  # The place of the main word's first letter.
        ("kept", "u1"),  # The part of the rack that is left.
        ("crossings", "u1"),  # How many words it makes beside the main one.
    ],
    align=True,
)

PATH = np.dtype([("node", "i8"), ("tiles", "i8"), ("kept", "i8")], align=True)
"""A word in the making."""

WORK = np.dtype(
    [
        ("tile", "u1", PLACES),
        ("anchor", "u1", PLACES),  # An empty square that connects a move.
        ("allowed", "i4", PLACES),  # The letters that may be laid there.
        ("crossing", "i4", PLACES),  # The points of the tiles that cross there.
        ("slots", "i4", 32),  # By symbol, the slots that hold it. Blanks are at 0.
        ("playable", "i4", 1 << SLOTS),  # By part of the rack, the letters that it can lay.
        ("weights", "i4", SLOTS),  # What each new tile's value is multiplied by.
        ("found", "i8"),
        ("full", "?"),
    ],
    align=True,
)
