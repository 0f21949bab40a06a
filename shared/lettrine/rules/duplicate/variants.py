"""How many tiles a rack holds, how many may be laid, and what laying them earns."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from lettrine.errors import Refused
from lettrine.rules.board import PREMIUMS, Board, Tile, from_rack
from lettrine.rules.placement import Word, words_made
from lettrine.rules.score import MoveScore, score_move
from lettrine.rules.tiles import holds

VariantName = Literal["standard", "7sur8", "7et8"]


class Variant(Struct, frozen=True):
    """`bonuses` are by the number of tiles laid."""

    rack_size: int
    most_laid: int
    bonuses: Mapping[int, int]


VARIANTS: dict[VariantName, Variant] = {
    "standard": Variant(7, 7, {7: 50}),
    "7sur8": Variant(8, 7, {7: 50}),
    "7et8": Variant(8, 8, {7: 50, 8: 75}),
}


def check_placement(variant: Variant, board: Board, rack: str, tiles: Sequence[Tile]) -> tuple[Word, ...]:
    """Return the words that an answer makes, the main one first, or refuse it. Words are not judged."""
    if not holds(rack, from_rack(tiles)):
        raise Refused("tiles_not_on_rack", "Lay only tiles that are on the rack.")
    if len(tiles) > variant.most_laid:
        raise Refused("invalid_request", f"A move lays at most {variant.most_laid} of the rack's tiles.")
    return words_made(board, tiles)


def score_answer(variant: Variant, words: Sequence[Word], values: Mapping[str, int]) -> MoveScore:
    plain = score_move(words, values, PREMIUMS, seven_tile_bonus=0)
    bonus = variant.bonuses.get(len(words[0].fresh), 0)
    return MoveScore(plain.words, bonus, plain.total + bonus)
