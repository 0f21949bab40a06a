"""What `lettrine audit` prints: what was found, and in plain words what that proves."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from lettrine.audit.mismatch import quotable
from lettrine.audit.report import Check, Fault, Report
from lettrine.cli.audit_source import Outcome

_HEADLINES = {0: "verified", 1: "FAILED", 2: "unreadable", 3: "incomplete"}
_CONSISTENT = "consistent"
_SEEDED = "This game is seeded: its creator chose the deal, so the draws prove no fairness."
_UNSAVED = (
    "Without saved values, a log rewritten from start to end cannot be caught: "
    "give --commitment, --nonce and --head."
)


def as_json(outcome: Outcome) -> str:
    found = msgspec.to_builtins(outcome.report) or {"verdict": "unreadable", "error": outcome.error}
    about = {"source": outcome.source, "kind": outcome.kind, "status": outcome.status}
    return json.dumps(about | found | {"warnings": outcome.warnings})


def in_full(outcome: Outcome, report: Report) -> Iterator[str]:
    yield from _findings(outcome)
    if report.fault:
        if report.fault.check in ("chain", "format"):
            yield "  Editing or reformatting a log breaks it too: audit the file as it was downloaded."
        return
    if outcome.kind == "log":
        yield f"  Game {report.game}: {report.events} events, the last with hash {report.head}."
    yield f"  Checked: {', '.join(map(_name, report.checked))}."
    yield from (f"  Not checked: {_name(each.check)}: {each.why}." for each in report.unchecked)
    if outcome.status == 3:
        yield "  Give that list with --words, or the server's data folder with --data."
    yield ""
    if outcome.kind == "log":
        yield from _proved(report)
    else:
        yield "The record agrees with itself. That does not prove that it is true, or that the bag was fair."


def summary(outcomes: Sequence[Outcome]) -> Iterator[str]:
    for outcome in outcomes:
        yield from _findings(outcome)
    counts = Counter(map(_headline, outcomes))
    yield ""
    yield f"{len(outcomes)} games: {', '.join(f'{n} {name.lower()}' for name, n in counts.most_common())}."
    sound = [(each.kind, each.report) for each in outcomes if each.report and not each.report.fault]
    for gap, count in Counter(gap for _, report in sound for gap in report.unchecked).items():
        yield f"Not checked in {count}: {_name(gap.check)}: {gap.why}."
    if seeded := sum(report.seeded for _, report in sound):
        yield f"Seeded: {seeded}. A creator chose the deal, so the draws prove no fairness."
    if any(kind == "log" and not _held_to_saved(report) for kind, report in sound):
        yield _UNSAVED


def _findings(outcome: Outcome) -> Iterator[str]:
    start = f"{quotable(outcome.source)}: {_headline(outcome)}"
    if outcome.report is None:
        yield f"{start}: {outcome.error}"
    elif fault := outcome.report.fault:
        yield f"{start} at {_place(fault)} ({_name(fault.check)})"
        yield f"  expected: {fault.expected}"
        yield f"  found:    {fault.found}"
    else:
        yield start
    yield from (f"  {warning}" for warning in outcome.warnings)


def _proved(report: Report) -> Iterator[str]:
    if report.seeded:
        yield _SEEDED
    elif {"saved_commitment", "saved_nonces"} <= set(report.checked):
        yield (
            "Every draw follows from your commitment and your nonce. If you made the nonce at random "
            "after saving the commitment, the server could neither pick the draws nor change them."
        )
        for seat in report.unconfirmed:
            yield (
                f"That holds unless the server replaced the nonce of seat {seat}, which its player can "
                "check, or was in league with that player."
            )
    else:
        yield "Every draw follows from the commitment and the nonces in this log."
        if _held_to_saved(report):
            yield "To prove that the server did not pick the draws, give both --commitment and --nonce."
    if not _held_to_saved(report):
        yield _UNSAVED
    elif report.saved_version is None:
        yield "Without --head, turns replaced by other legal turns cannot be caught."
    elif report.saved_version < report.events:
        yield (
            f"Events 1 to {report.saved_version} are as they were when you saved the hash. "
            "Later turns could have been replaced by other legal turns."
        )
    else:
        yield "Every event is as it was when you saved the hash."
    yield "No audit can show that the operator did not look at the tiles, or tell a player about them."


def _headline(outcome: Outcome) -> str:
    return _CONSISTENT if outcome.kind == "gcg" and outcome.status == 0 else _HEADLINES[outcome.status]


def _held_to_saved(report: Report) -> bool:
    return any(check.startswith("saved_") for check in report.checked)


def _place(fault: Fault) -> str:
    places = (("event", fault.version), ("line", fault.line))
    return ", ".join(f"{name} {number}" for name, number in places if number is not None) or "the end"


def _name(check: Check) -> str:
    return check.replace("_", " ")
