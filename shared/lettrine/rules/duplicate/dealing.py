"""Opening a round. The server and the audit both ask these questions, in this order:

1. `rack_question`, unless the room plays a sheet, in which case `sheet_position` has the rack;
2. `moves_question`, and if a drawn rack has no move, `rack_question` again with that rack.
"""

from msgspec.structs import replace

from lettrine.rules.duplicate.events import RoundOpened, SheetRound
from lettrine.rules.duplicate.position import RoundPosition, with_given_rack
from lettrine.rules.duplicate.questions import DrawRack, FindBestMoves
from lettrine.rules.duplicate.racks import is_exhausted
from lettrine.rules.duplicate.room import Room
from lettrine.rules.duplicate.tops import BEST_KEPT, ScoredMove


def is_out(room: Room) -> bool:
    """Between rounds, tell whether the tiles or the sheet have run out."""
    sheet = room.setup.sheet
    return len(room.rounds) >= len(sheet) if sheet else is_exhausted(room.position)


def rack_question(room: Room, unplayable: RoundPosition | None = None) -> DrawRack:
    setup, position = room.setup, unplayable or room.position
    return DrawRack(setup.room, setup.commitment, room.nonces, setup.variant, position, bool(unplayable))


def sheet_position(room: Room) -> RoundPosition:
    given = room.setup.sheet[len(room.rounds)]
    return replace(with_given_rack(room.position, given.rack), rejected=int(given.rejected))


def moves_question(room: Room, position: RoundPosition) -> FindBestMoves:
    setup, given = room.setup, _given(room)
    return FindBestMoves(
        lexicon_sha256=setup.lexicon_sha256,
        language=setup.language,
        variant=setup.variant,
        round=position.round,
        board=position.board,
        rack=position.rack,
        at_most=given.top.score if given else None,
    )


def round_opened(room: Room, position: RoundPosition, best: tuple[ScoredMove, ...]) -> RoundOpened | None:
    """Return None if the rack has no legal move. A sheet's top comes first, whatever the lexicon says."""
    if given := _given(room):
        best = (given.top, *[move for move in best if move != given.top])[:BEST_KEPT]
    if not best:
        return None
    return RoundOpened(position.round, position.rack, position.rejected, position.drawn, best)


def _given(room: Room) -> SheetRound | None:
    return room.setup.sheet[len(room.rounds)] if room.setup.sheet else None
