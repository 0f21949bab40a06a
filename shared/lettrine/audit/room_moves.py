"""What must hold of any rack and any move of a room, which takes no seed and no word list to see."""

from collections.abc import Mapping, Sequence

from lettrine.audit.mismatch import Mismatch, spelled_out
from lettrine.errors import Refused
from lettrine.rules.board import Tile
from lettrine.rules.duplicate.position import RoundPosition
from lettrine.rules.duplicate.tops import ScoredMove
from lettrine.rules.duplicate.variants import Variant, check_placement, score_answer
from lettrine.rules.placement import Word
from lettrine.rules.tiles import holds


def check_rack(variant: Variant, position: RoundPosition, rack: str) -> None:
    """`position` is the round before its rack is drawn."""
    if not 0 < len(rack) <= variant.rack_size or not holds(position.bag + position.rack, rack):
        raise Mismatch("racks", f"up to {variant.rack_size} of the tiles that are left", f"the rack {rack!r}")


def placed(variant: Variant, position: RoundPosition, tiles: Sequence[Tile]) -> tuple[Word, ...]:
    """Return the words that a move makes."""
    try:
        words = check_placement(variant, position.board, position.rack, tiles)
    except Refused as refusal:
        if refusal.code == "tiles_not_on_rack":
            raise Mismatch("racks", f"tiles of the rack {position.rack}", spelled_out(tiles)) from None
        found = f"{spelled_out(tiles)} ({refusal.code}: {refusal.detail})"
        raise Mismatch("placements", "a legal placement", found) from None
    check_board_order(tiles)
    return words


def check_board_order(tiles: Sequence[Tile]) -> None:
    if list(tiles) != sorted(tiles):
        raise Mismatch("placements", "tiles in board order", spelled_out(tiles))


def checked_move(
    variant: Variant, values: Mapping[str, int], position: RoundPosition, move: ScoredMove
) -> tuple[Word, ...]:
    """Return the words of a move that is well placed and rightly scored."""
    words = placed(variant, position, move.tiles)
    if move.score != (score := score_answer(variant, words, values).total):
        raise Mismatch("scores", f"{score} for {words[0].text}", str(move.score))
    return words
