"""Writing a sheet in the clubs' layout, where a row holds a rack and the top of the round before."""

import re
from collections.abc import Sequence

from lettrine.rules.duplicate.events import SheetRound
from lettrine.rules.duplicate.position import RoundPosition, after_top, opening, with_given_rack
from lettrine.rules.duplicate.room import Room
from lettrine.rules.duplicate.tops import ScoredMove
from lettrine.rules.notation import start_name
from lettrine.rules.placement import words_made
from lettrine.rules.tiles import TileSet, holds, without


def sheet_rounds(room: Room) -> tuple[SheetRound, ...]:
    """Return the rounds that have closed."""
    return tuple(
        [SheetRound(each.position.rack, each.best[0], each.position.rejected > 0) for each in room.rounds]
    )


def write_sheet(rounds: Sequence[SheetRound], tiles: TileSet, joker: bool) -> str:
    """Return tab-separated text, which is empty if there is no round."""
    if not rounds:
        return ""
    position, racks, tops = opening(tiles, joker), [], ["\t\t"]
    for each in rounds:
        racks.append(_rack(each, position))
        tops.append(_top(each.top, position))
        position = after_top(with_given_rack(position, each.rack), each.top.tiles)
    rows = enumerate(zip([*racks, ""], tops, strict=True), 1)
    return "".join([f"{number}.\t{rack}\t{top}\n" for number, (rack, top) in rows])


def _rack(given: SheetRound, before: RoundPosition) -> str:
    if given.rejected or not holds(given.rack, before.rack):
        return f"-{given.rack}"
    leave, draw = before.rack, without(given.rack, before.rack)
    return f"{leave}+{draw}" if leave and draw and before.round > 1 else given.rack


def _top(top: ScoredMove, before: RoundPosition) -> str:
    word = words_made(before.board, top.tiles)[0]
    spelled = re.sub("[a-z]", lambda blank: f"({blank[0].upper()})", word.text)
    return f"{spelled}\t{start_name(word.row, word.col, word.across, 'fr')}\t{top.score}"
