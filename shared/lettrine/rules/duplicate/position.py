"""Where every tile is, and what laying a top does to them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from lettrine.rules.board import EMPTY_BOARD, Board, Tile, from_rack, with_tiles
from lettrine.rules.tiles import BLANK, TileSet, full_bag, mixed, without


class RoundPosition(Struct, frozen=True):
    """A round, counted from 1. Until its rack is drawn, `rack` is the leave of the last top."""

    round: int
    board: Board
    bag: str
    rack: str
    drawn: int = 0
    """The bag's counter, which never goes back."""
    jokers: int = 0
    """In a joker game, the blanks that are off the board. One of them is on the rack."""
    rejected: int = 0
    """This round's racks that went back in the bag."""
    unplayable: int = 0
    """Those of them that were balanced, and had no legal move."""


def opening(tiles: TileSet, joker: bool) -> RoundPosition:
    bag = full_bag(tiles)
    if not joker:
        return RoundPosition(1, EMPTY_BOARD, bag, "")
    return RoundPosition(1, EMPTY_BOARD, bag.replace(BLANK, ""), BLANK, jokers=bag.count(BLANK))


def with_given_rack(position: RoundPosition, rack: str) -> RoundPosition:
    """Return the round with a rack that is known already. The bag and the leave must hold its tiles."""
    return replace(position, bag=without(mixed(position.bag, position.rack), rack), rack=rack)


def after_top(position: RoundPosition, top: Sequence[Tile]) -> RoundPosition:
    """Return the next round, before its rack is drawn."""
    bag, jokers, leave = position.bag, position.jokers, without(position.rack, from_rack(top))
    if jokers and (joker := next((tile for tile in top if tile.blank), None)):
        if joker.letter in bag:
            # The real letter takes the blank's place, and the blank goes back to the rack.
            bag, top = without(bag, joker.letter), [replace(tile, blank=False) for tile in top]
        else:
            jokers -= 1
        leave += BLANK if jokers else ""
    board = with_tiles(position.board, top)
    return RoundPosition(position.round + 1, board, bag, leave, position.drawn, jokers)
