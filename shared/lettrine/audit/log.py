"""The audit of a log. It trusts nothing recorded but what the players chose."""

from collections.abc import Callable, Container, Sequence

from msgspec.structs import replace

from lettrine.audit.commands import awaited
from lettrine.audit.draws import committed_seed
from lettrine.audit.faults import check_line, cut_short, earliest, first_fault, with_damage
from lettrine.audit.mismatch import Mismatch, quotable
from lettrine.audit.referee import Referee
from lettrine.audit.report import Check, Fault, Report, Unchecked
from lettrine.audit.saved import NOTHING_SAVED, Saved
from lettrine.audit.setup import checked_setup
from lettrine.formats.log import Line
from lettrine.formats.log_file import DamagedLog, read_log
from lettrine.rules.events import GameCreated, PlayerJoined, WordAccepted
from lettrine.rules.game import is_house_bot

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
        check_line(lines[0], None)
        setup = checked_setup(lines[0].event)
    except Mismatch as mismatch:
        return replace(report, fault=mismatch.fault(1))

    words = lexicons(setup.lexicon_sha256)
    unchecked = (missing_list(setup.lexicon, setup.lexicon_sha256),) if words is None else ()
    report = replace(report, game=quotable(setup.game), seeded=setup.seeded, unchecked=unchecked)
    if fault := earliest(_first_fault(setup, lines, words), saved.faults_in(lines)):
        return replace(report, fault=fault)
    checked = tuple(check for check in CHECKS if check != "words" or words is not None)
    joins = [line.event for line in lines if isinstance(line.event, PlayerJoined)]
    people = {join.seat for join in joins if not is_house_bot(join.player)}
    return replace(
        report,
        verdict="incomplete" if unchecked else "verified",
        checked=checked + saved.checks,
        unconfirmed=tuple(sorted(people - set(saved.nonces))),
        house_words=tuple(line.event.word for line in lines if isinstance(line.event, WordAccepted)),
    )


def audit_log_file(data: bytes, lexicons: Lexicons, saved: Saved = NOTHING_SAVED) -> Report:
    """Audit a download, in which a line that is no event is a fault. Raise `Unreadable` for no log."""
    try:
        return audit_log(read_log(data).lines, lexicons, saved)
    except DamagedLog as damage:
        return with_damage(audit_log(damage.lines, lexicons), damage)


def missing_list(lexicon: str, sha256: str) -> Unchecked:
    return Unchecked("words", f"the word list {quotable(lexicon)}, with SHA-256 {sha256}, is missing")


def _first_fault(setup: GameCreated, lines: Sequence[Line], words: Container[str] | None) -> Fault | None:
    referee = Referee(setup, words, committed_seed(setup, (line.event for line in lines)))
    fault = first_fault(lines, referee.follow)
    return fault if fault or referee.game.over else cut_short(len(lines), awaited(referee.game))
