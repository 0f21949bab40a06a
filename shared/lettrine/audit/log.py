"""The audit of a log. It trusts nothing recorded but what the players chose."""

from collections.abc import Callable, Container, Sequence

from msgspec.structs import replace

from lettrine.audit.ambiguity import check_one_reading
from lettrine.audit.chain import check_link
from lettrine.audit.commands import awaited, is_house_bot
from lettrine.audit.draws import committed_seed
from lettrine.audit.mismatch import Mismatch, quotable
from lettrine.audit.referee import Referee
from lettrine.audit.report import Check, Fault, Report, Unchecked
from lettrine.audit.saved import NOTHING_SAVED, Saved
from lettrine.audit.setup import checked_setup
from lettrine.formats.log import Line
from lettrine.formats.log_file import DamagedLog, read_log
from lettrine.rules.events import GameCreated, PlayerJoined

Lexicons = Callable[[str], Container[str] | None]
"""From a SHA-256 to the words of that list, or to None."""

CHECKS: tuple[Check, ...] = (
    "format",
    "chain",
    "times",
    "setup",
    "commitment",
    "draws",
    "turn_order",
    "racks",
    "placements",
    "words",
    "scores",
    "ending",
)


def audit_log(lines: Sequence[Line], lexicons: Lexicons, saved: Saved = NOTHING_SAVED) -> Report:
    """Work the game out again. Whatever the lines hold, the answer is a report."""
    if not lines:
        return Report("failed", fault=Fault(1, "setup", "game_created", "an empty log"))
    report = Report("failed", events=len(lines), head=lines[-1].hash, saved_version=saved.version_in(lines))
    try:
        _check_line(lines[0], None)
        setup = checked_setup(lines[0].event)
    except Mismatch as mismatch:
        return replace(report, fault=mismatch.fault(1))

    words = lexicons(setup.lexicon_sha256)
    unchecked = (_no_list(setup),) if words is None else ()
    report = replace(report, game=quotable(setup.game), seeded=setup.seeded, unchecked=unchecked)
    if fault := _earliest(_first_fault(setup, lines, words), list(saved.faults_in(lines))):
        return replace(report, fault=fault)
    checked = tuple(check for check in CHECKS if check != "words" or words is not None)
    joins = [line.event for line in lines if isinstance(line.event, PlayerJoined)]
    people = {join.seat for join in joins if not is_house_bot(join.player)}
    return replace(
        report,
        verdict="incomplete" if unchecked else "verified",
        checked=checked + saved.checks,
        unconfirmed=tuple(sorted(people - set(saved.nonces))),
    )


def audit_log_file(data: bytes, lexicons: Lexicons, saved: Saved = NOTHING_SAVED) -> Report:
    """Audit a download, in which a line that is no event is a fault. Raise `Unreadable` for no log."""
    try:
        return audit_log(read_log(data).lines, lexicons, saved)
    except DamagedLog as damage:
        report = audit_log(damage.lines, lexicons)
        fault = report.fault
        if fault is None or (fault.version or 0) >= damage.version:
            fault = Fault(damage.version, "format", "an event", damage.cause, damage.line)
        return replace(report, verdict="failed", checked=(), fault=fault)


def _first_fault(setup: GameCreated, lines: Sequence[Line], words: Container[str] | None) -> Fault | None:
    referee = Referee(setup, words, committed_seed(setup, (line.event for line in lines)))
    for at in range(1, len(lines)):
        try:
            _check_line(lines[at], lines[at - 1])
            referee.follow(lines[at].event, lines[at].link.at)
        except Mismatch as mismatch:
            return mismatch.fault(at + 1)
    if not referee.game.over:
        return Fault(len(lines) + 1, "ending", awaited(referee.game), "nothing: the log is cut short")
    return None


def _check_line(line: Line, before: Line | None) -> None:
    check_link(line, before)
    check_one_reading(line)


def _earliest(own: Fault | None, against_saved: list[Fault]) -> Fault | None:
    """A saved hash that is missing cannot tell where the change is, so any other fault comes before it."""
    faults = [own, *against_saved] if own else against_saved
    return min(faults, key=lambda fault: (fault.check == "saved_head", fault.version), default=None)


def _no_list(setup: GameCreated) -> Unchecked:
    name = quotable(setup.lexicon)
    return Unchecked("words", f"the word list {name}, with SHA-256 {setup.lexicon_sha256}, is missing")
