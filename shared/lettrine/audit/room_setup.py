"""A room's first event. Nothing is built from it before it is known to be an ordinary room."""

from lettrine.audit.mismatch import Mismatch, type_of
from lettrine.audit.room_moves import check_rack, checked_move
from lettrine.audit.setup import check_standard
from lettrine.rules.clock import DAY_MS
from lettrine.rules.duplicate.events import RoomCreated, RoomEvent
from lettrine.rules.duplicate.position import after_top, opening, with_given_rack
from lettrine.rules.duplicate.variants import VARIANTS


def checked_room_setup(event: RoomEvent, at: int) -> RoomCreated:
    if not isinstance(event, RoomCreated):
        raise Mismatch("setup", "room_created", type_of(event))
    check_standard(event)
    if event.day is not None and (event.seeded or event.sheet):
        found = "a chosen seed" if event.seeded else "a sheet"
        raise Mismatch("setup", "a game of the day that the server draws", found)
    if event.day not in (None, at // DAY_MS):
        raise Mismatch("setup", f"day {at // DAY_MS}, on which the room was created", f"day {event.day}")
    _check_sheet(event)
    return event


def _check_sheet(setup: RoomCreated) -> None:
    """A sheet's racks and tops are taken as given, but they must be possible, and rightly scored."""
    position, variant = opening(setup.tiles, setup.joker), VARIANTS[setup.variant]
    for given in setup.sheet:
        try:
            check_rack(variant, position, given.rack)
            position = with_given_rack(position, given.rack)
            checked_move(variant, setup.tiles.values, position, given.top)
        except Mismatch as mismatch:
            expected = f"in round {position.round} of the sheet, {mismatch.expected}"
            raise Mismatch(mismatch.check, expected, mismatch.found) from None
        position = after_top(position, given.top.tiles)
