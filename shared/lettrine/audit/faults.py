"""Finding the first fault of a chained log, be it a game's or a room's."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from lettrine.audit.ambiguity import check_one_reading
from lettrine.audit.chain import check_link
from lettrine.audit.mismatch import Mismatch
from lettrine.audit.report import Fault, Report
from lettrine.formats.chain import AnyEvent, ChainedLine
from lettrine.formats.log_file import DamagedLog


def check_line(line: ChainedLine[AnyEvent], before: ChainedLine[AnyEvent] | None) -> None:
    check_link(line, before)
    check_one_reading(line)


def first_fault(
    lines: Sequence[ChainedLine[AnyEvent]], follow: Callable[[AnyEvent, int], None]
) -> Fault | None:
    """Check each line after the first, and give `follow` its event and its time."""
    for at in range(1, len(lines)):
        try:
            check_line(lines[at], lines[at - 1])
            follow(lines[at].event, lines[at].link.at)
        except Mismatch as mismatch:
            return mismatch.fault(at + 1)
    return None


def cut_short(events: int, awaited: str) -> Fault:
    return Fault(events + 1, "ending", awaited, "nothing: the log is cut short")


def earliest(own: Fault | None, against_saved: Iterable[Fault]) -> Fault | None:
    """A saved hash that is missing cannot tell where the change is, so any other fault comes before it."""
    faults = [own, *against_saved] if own else against_saved
    return min(faults, key=lambda fault: (fault.check == "saved_head", fault.version), default=None)


def with_damage(report: Report, damage: DamagedLog) -> Report:
    """`report` is that of the lines that could be read."""
    fault = report.fault
    if fault is None or (fault.version or 0) >= damage.version:
        fault = Fault(damage.version, "format", "an event", damage.cause, damage.line)
    return replace(report, verdict="failed", checked=(), fault=fault)
