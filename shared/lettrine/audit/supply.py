"""What a score sheet shows of the tiles: never which were drawn, but always how many."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from lettrine.audit.mismatch import Mismatch
from lettrine.formats.sheet import Sheet
from lettrine.rules.board import EMPTY, Board
from lettrine.rules.tiles import BLANK, RACK_SIZE, TileSet, without


class Supply(Struct, frozen=True):
    """How many tiles are in the bag, and on each seat's rack."""

    bag: int
    racks: tuple[int, ...]

    def after_move(self, seat: int, laid: int) -> "Supply":
        drawn = min(laid, self.bag)
        return self._with(self.bag - drawn, seat, self.racks[seat] - laid + drawn)

    def after_leaving(self, seat: int) -> "Supply":
        return self._with(self.bag + self.racks[seat] if self.bag else 0, seat, 0)

    def _with(self, bag: int, seat: int, held: int) -> "Supply":
        return Supply(bag, (*self.racks[:seat], held, *self.racks[seat + 1 :]))


def supplies(sheet: Sheet) -> Iterator[Supply]:
    """Yield the supply just before each entry."""
    seats = len(sheet.players)
    supply = before_move = Supply(sum(sheet.tiles.counts.values()) - seats * RACK_SIZE, (RACK_SIZE,) * seats)
    for entry in sheet.entries:
        yield supply
        match entry.kind:
            case "move" if entry.play:
                supply, before_move = supply.after_move(entry.seat, len(entry.play.tiles)), supply
            case "withdrawal":
                supply = before_move
            case "resignation" | "timeout" | "abandonment":
                supply = supply.after_leaving(entry.seat)


def check_held(rack: str | None, used: str, size: int) -> str:
    """Return all that is known of a rack of `size` tiles, which a record may give in part."""
    shown = rack or ""
    if len(shown) > size:
        raise Mismatch("racks", f"a rack of at most {size}", f"the rack {shown}")
    known = shown + without(used, shown)
    if len(known) > size:
        raise Mismatch("racks", f"tiles of the rack {shown}" if shown else f"at most {size} tiles", used)
    return known


def check_in_set(tiles: TileSet, board: Board, held: str) -> None:
    laid = [BLANK if square.islower() else square for square in "".join(board).replace(EMPTY, "")]
    for tile, count in Counter([*laid, *held]).items():
        if count > (most := tiles.counts.get(tile, 0)):
            raise Mismatch("racks", f"at most {most} of the tile {tile}", f"{count}, on the board and racks")
