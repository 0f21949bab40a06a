"""A rack inside a kernel: one integer, with its tiles in order from the lowest bits, blanks first."""

from lettrine.engine.kernels.bits import integer, lowest_bit
from lettrine.engine.kernels.compiling import part
from lettrine.engine.kernels.layout import AS_BLANK, TILE, TILE_BITS, Record


@part
def packed(tiles: bytes) -> int:
    rack = 0
    for slot in range(len(tiles)):
        rack |= (tiles[slot] & TILE) << TILE_BITS * slot
    return rack


@part
def tile_at(rack: int, slot: int) -> int:
    return rack >> TILE_BITS * slot & TILE


@part
def kind_of(tile: int) -> int:
    """Return 0 for a blank, on a rack or laid, and otherwise the letter's symbol."""
    return tile if tile < AS_BLANK else 0


@part
def size_of(rack: int) -> int:
    size = 0
    while rack:
        size, rack = size + 1, rack >> TILE_BITS
    return size


@part
def points_of(rack: int, scoring: Record) -> int:
    points = 0
    while rack:
        points, rack = points + scoring.values[rack & TILE], rack >> TILE_BITS
    return points


@part
def only(rack: int, slots: int) -> int:
    """Return the rack of the tiles in `slots`."""
    smaller = shift = 0
    while slots:
        smaller |= tile_at(rack, lowest_bit(slots)) << shift
        slots, shift = slots & (slots - 1), shift + TILE_BITS
    return smaller


@part
def with_tile(rack: int, tile: int) -> int:
    slot = integer(0)
    while tile_at(rack, slot) and kind_of(tile_at(rack, slot)) < kind_of(tile):
        slot += 1
    shift = TILE_BITS * slot
    return (rack >> shift << TILE_BITS | tile) << shift | rack & ((1 << shift) - 1)
