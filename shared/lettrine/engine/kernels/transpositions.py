"""What the endgame search has learned of each position, however it was reached."""

import numpy as np

from lettrine.engine.kernels.compiling import part
from lettrine.engine.kernels.layout import Record, Records

UNBOUNDED = 30_000
MOST_ENTRIES = 1 << 20

ENTRY = np.dtype(
    [
        ("key", "i8"),
        ("move", "i4"),  # The name of the best turn.
        ("lower", "i2"),  # These two bounds are proved.
        ("upper", "i2"),
        ("likely_lower", "i2"),  # These two come of a search of `depth`, in the pass that went to `horizon`.
        ("likely_upper", "i2"),
        ("depth", "i1"),
        ("horizon", "i1"),
        ("cost", "u2"),
    ],
    align=True,
)


@part
def mixed(key: int, number: int) -> int:
    key = (key ^ number) * 0x2545F4914F6CDD1D
    key = (key ^ key >> 32 & 0xFFFFFFFF) * 0x1B03738712FAD5C9
    return key ^ key >> 29 & 0x7FFFFFFFF


@part
def name_of(move: Record) -> int:
    """Tell turns apart well enough to put them in order. No name is 0."""
    name: int = (move.tiles + (move.start << 44)) * 0x2545F4914F6CDD1D >> 33 | 1
    return name


@part
def recall(table: Records, frame: Record) -> bool:
    """Answer the frame's question if the table can. Otherwise, give it the turn to try first."""
    frame.hint = 0
    at = frame.key & len(table) - 2
    entry = table[at + (table[at].key != frame.key)]
    if entry.key != frame.key:
        return False
    frame.hint = entry.move
    if entry.lower >= frame.goal or entry.upper < frame.goal:
        frame.value, frame.proved = entry.lower if entry.lower >= frame.goal else entry.upper, True
        return True
    # A guess from an earlier pass would be handed on to each later one, and keep it from a proof.
    recent = entry.horizon == frame.horizon and entry.depth >= frame.depth
    if recent and (entry.likely_lower >= frame.goal or entry.likely_upper < frame.goal):
        frame.value = entry.likely_lower if entry.likely_lower >= frame.goal else entry.likely_upper
        frame.proved = False
        return True
    return False


@part
def remember(table: Records, frame: Record, cost: int) -> None:
    """A key has two entries to choose from, and takes over the one that cost less to find."""
    at = frame.key & len(table) - 2
    if table[at].key != frame.key and (
        table[at + 1].key == frame.key or table[at + 1].cost <= table[at].cost
    ):
        at += 1
    entry = table[at]
    if entry.key != frame.key:
        entry.key, entry.move, entry.cost, entry.depth = frame.key, 0, 0, -1
        entry.lower, entry.upper = -UNBOUNDED, UNBOUNDED
    entry.cost = min(entry.cost + cost, 0xFFFF)
    if entry.depth != frame.depth or entry.horizon != frame.horizon:
        entry.likely_lower, entry.likely_upper = -UNBOUNDED, UNBOUNDED
        entry.depth, entry.horizon = frame.depth, frame.horizon
    if frame.value >= frame.goal:
        entry.move, entry.likely_lower = frame.best, frame.value
        entry.lower = frame.value if frame.proved else entry.lower
    else:
        entry.likely_upper = frame.value
        entry.upper = frame.value if frame.proved else entry.upper
