"""The audit of a duplicate room's log. It trusts nothing recorded but what people chose."""

from collections.abc import Container, Iterator, Sequence

from msgspec.structs import replace

from lettrine.audit.draws import seed_behind
from lettrine.audit.faults import check_line, cut_short, earliest, first_fault, with_damage
from lettrine.audit.log import CHECKS, Lexicons, missing_list
from lettrine.audit.mismatch import Mismatch, quotable
from lettrine.audit.report import Check, Fault, Report, Unchecked
from lettrine.audit.room_dealing import Dealer, Finder
from lettrine.audit.room_referee import RoomReferee
from lettrine.audit.room_setup import checked_room_setup
from lettrine.audit.saved import NOTHING_SAVED, Saved
from lettrine.formats.log_file import DamagedLog, read_room_log
from lettrine.formats.room_log import RoomLine
from lettrine.rules.duplicate.events import RoomCreated, RoomEnded

ROOM_CHECKS: tuple[Check, ...] = (*CHECKS, "rejections", "tops")


def audit_room_log(
    lines: Sequence[RoomLine], lexicons: Lexicons, finder: Finder | None, saved: Saved = NOTHING_SAVED
) -> Report:
    """Work the room out again. Whatever the lines hold, the answer is a report.

    `finder` is asked only about positions that the rules allow, and only if `lexicons` has the list.
    A room made from a sheet is at best `incomplete`.
    """
    if not lines:
        return Report("failed", fault=Fault(1, "setup", "room_created", "an empty log"))
    report = Report("failed", events=len(lines), head=lines[-1].hash, saved_version=saved.version_in(lines))
    try:
        check_line(lines[0], None)
        setup = checked_room_setup(lines[0].event, lines[0].link.at)
    except Mismatch as mismatch:
        return replace(report, fault=mismatch.fault(1))

    words = lexicons(setup.lexicon_sha256)
    finder = None if words is None else finder
    ending = next((line.event for line in lines if isinstance(line.event, RoomEnded)), None)
    seed = seed_behind(setup.room, setup.commitment, ending.seed if ending else None)
    referee = RoomReferee(setup, lines[0].link.at, words, Dealer(seed, words, finder))
    own = first_fault(lines, referee.follow)
    if own is None and referee.room.stage != "over":
        own = cut_short(len(lines), referee.awaited)

    unchecked = tuple(_unchecked(setup, ending, words, finder))
    report = replace(
        report,
        game=quotable(setup.room),
        seeded=setup.seeded,
        from_sheet=bool(setup.sheet),
        daily=setup.day is not None,
        unchecked=unchecked,
    )
    if fault := earliest(own, saved.faults_in(lines)):
        return replace(report, fault=fault)
    checked = tuple(check for check in ROOM_CHECKS if all(check != each.check for each in unchecked))
    return replace(report, verdict="incomplete" if unchecked else "verified", checked=checked + saved.checks)


def audit_room_log_file(
    data: bytes, lexicons: Lexicons, finder: Finder | None, saved: Saved = NOTHING_SAVED
) -> Report:
    """Audit a download, in which a line that is no event is a fault. Raise `Unreadable` for no log."""
    try:
        return audit_room_log(read_room_log(data).lines, lexicons, finder, saved)
    except DamagedLog as damage:
        return with_damage(audit_room_log(damage.lines, lexicons, finder), damage)


def _unchecked(
    setup: RoomCreated, ending: RoomEnded | None, words: Container[str] | None, finder: Finder | None
) -> Iterator[Unchecked]:
    if words is None:
        yield missing_list(setup.lexicon, setup.lexicon_sha256)
    if setup.sheet:
        yield Unchecked("draws", "the room plays a sheet, so its racks were given, not drawn")
        yield Unchecked("rejections", "the room plays a sheet, which does not show the racks that went back")
        yield Unchecked("tops", "the room plays a sheet, whose tops may not be the best moves")
    elif finder is None:
        lacking = "the word list" if words is None else "a move generator"
        yield Unchecked("rejections", f"it takes {lacking} to show that a balanced rack had no move")
        yield Unchecked("tops", f"it takes {lacking} to show that no move scores more")
        if ending and ending.reason == "no_move":
            yield Unchecked("ending", f"it takes {lacking} to show that the last racks had no move")
