"""The tile sets. A rack or a bag is a string of tiles, with `?` for a blank."""

from typing import Literal

from msgspec import Struct

Language = Literal["en", "fr"]

BLANK = "?"
RACK_SIZE = 7


class TileSet(Struct, frozen=True):
    """How many of each tile a game has, and what each is worth."""

    counts: dict[str, int]
    values: dict[str, int]


def _tile_set(by_value: dict[int, str]) -> TileSet:
    kinds = sorted((kind[0], int(kind[1:]), value) for value, row in by_value.items() for kind in row.split())
    return TileSet({tile: count for tile, count, _ in kinds}, {tile: value for tile, _, value in kinds})


TILE_SETS: dict[Language, TileSet] = {
    "en": _tile_set(
        {
            0: "?2",
            1: "E12 A9 I9 O8 N6 R6 T6 L4 S4 U4",
            2: "D4 G3",
            3: "B2 C2 M2 P2",
            4: "F2 H2 V2 W2 Y2",
            5: "K1",
            8: "J1 X1",
            10: "Q1 Z1",
        }
    ),
    "fr": _tile_set(
        {
            0: "?2",
            1: "E15 A9 I8 N6 O6 R6 S6 T6 U6 L5",
            2: "D3 M3 G2",
            3: "B2 C2 P2",
            4: "F2 H2 V2",
            8: "J1 Q1",
            10: "K1 W1 X1 Y1 Z1",
        }
    ),
}


def full_bag(tiles: TileSet) -> str:
    """Return every tile of the set, sorted."""
    return "".join(tile * count for tile, count in sorted(tiles.counts.items()))


def holds(pile: str, tiles: str) -> bool:
    """Tell whether `pile` has all of `tiles`, counting repeats."""
    return len(without(pile, tiles)) == len(pile) - len(tiles)


def without(pile: str, tiles: str) -> str:
    """Return `pile`, in its order, less one of each of `tiles` that it has."""
    for tile in tiles:
        pile = pile.replace(tile, "", 1)
    return pile


def mixed(bag: str, tiles: str) -> str:
    """Return the bag with `tiles` put back, sorted."""
    return "".join(sorted(bag + tiles))
