"""Drawing a round's rack, which needs enough vowels and consonants, and a legal move."""

from msgspec.structs import replace

from lettrine.rules.bag import draw
from lettrine.rules.duplicate.position import RoundPosition
from lettrine.rules.duplicate.variants import Variant
from lettrine.rules.tiles import BLANK, mixed, without

VOWELS = "AEIOU"
EITHER = "Y" + BLANK
LAST_ROUND_WITH_TWO = 15
MOST_UNPLAYABLE = 20


def is_balanced(tiles: str, each: int) -> bool:
    """Tell whether `tiles` can show `each` vowels and as many consonants. A Y or a blank is one of them."""
    vowels, either = (sum(map(tiles.count, kind)) for kind in (VOWELS, EITHER))
    consonants = len(tiles) - vowels - either
    return max(0, each - vowels) + max(0, each - consonants) <= either


def is_exhausted(position: RoundPosition) -> bool:
    """Tell whether the bag and the leave can make no further rack."""
    return not is_balanced(position.bag + position.rack, 1)


def with_rack(position: RoundPosition, variant: Variant, key: bytes) -> RoundPosition | None:
    """Return the round with a balanced rack, or None if the game is over.

    If that rack turns out to have no legal move, call `with_another_rack`.
    """
    if is_exhausted(position):
        return None
    each = 2 if position.round <= LAST_ROUND_WITH_TWO and is_balanced(position.bag + position.rack, 2) else 1
    while not is_balanced((position := _filled(position, variant, key)).rack, each):
        position = _rejected(position)
    return position


def with_another_rack(position: RoundPosition, variant: Variant, key: bytes) -> RoundPosition | None:
    """Like `with_rack`, in place of a rack that has no legal move."""
    unplayable = position.unplayable + 1
    if unplayable == MOST_UNPLAYABLE or not position.bag:
        return None
    return with_rack(replace(_rejected(position), unplayable=unplayable), variant, key)


def _filled(position: RoundPosition, variant: Variant, key: bytes) -> RoundPosition:
    wanted = min(variant.rack_size - len(position.rack), len(position.bag))
    tiles = draw(key, position.bag, position.drawn, wanted)
    return replace(
        position, bag=without(position.bag, tiles), rack=position.rack + tiles, drawn=position.drawn + wanted
    )


def _rejected(position: RoundPosition) -> RoundPosition:
    kept = BLANK if position.jokers else ""
    bag = mixed(position.bag, without(position.rack, kept))
    return replace(position, bag=bag, rack=kept, rejected=position.rejected + 1)
