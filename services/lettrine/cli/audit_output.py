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
_FROM_SHEET = (
    "This room plays a sheet: the log proves nothing about its draws, or that its tops are the best."
)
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
    if outcome.is_log:
        what = "Game" if outcome.kind == "log" else "Room"
        yield f"  {what} {report.game}: {report.events} events, the last with hash {report.head}."
    yield f"  Checked: {', '.join(map(_name, report.checked))}."
    yield from (f"  Not checked: {_name(each.check)}: {each.why}." for each in report.unchecked)
    if report.house_words:
        yield f"  House words, which the players agreed to accept: {', '.join(report.house_words)}."
    if outcome.status == 3:
        yield "  Give that list with --words, or the server's data folder with --data."
    yield ""
    if outcome.is_log:
        yield from _game_draws(report) if outcome.kind == "log" else _room_draws(report)
        yield from _unchanged(report, "turns" if outcome.kind == "log" else "answers")
    else:
        yield "The record agrees with itself. That does not prove that it is true, or that the bag was fair."


def summary(outcomes: Sequence[Outcome]) -> Iterator[str]:
    for outcome in outcomes:
        yield from _findings(outcome)
    counts = Counter(map(_headline, outcomes))
    yield ""
    yield f"{len(outcomes)} games: {', '.join(f'{n} {name.lower()}' for name, n in counts.most_common())}."
    sound = [(each.is_log, each.report) for each in outcomes if each.report and not each.report.fault]
    for gap, count in Counter(gap for _, report in sound for gap in report.unchecked).items():
        yield f"Not checked in {count}: {_name(gap.check)}: {gap.why}."
    if seeded := sum(report.seeded for _, report in sound):
        yield f"Seeded: {seeded}. A creator chose the deal, so the draws prove no fairness."
    if any(is_log and not _held_to_saved(report) for is_log, report in sound):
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


def _game_draws(report: Report) -> Iterator[str]:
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


def _room_draws(report: Report) -> Iterator[str]:
    if report.from_sheet:
        yield _FROM_SHEET
        return
    if report.seeded:
        yield _SEEDED
    elif report.daily:
        yield "Every draw follows from the day's seed, which the server chose, and which takes no nonce."
    elif {"saved_commitment", "saved_nonces"} <= set(report.checked):
        yield (
            "Every draw follows from your commitment and your nonce. If you made the nonce at random "
            "after saving the commitment, the server could not change the draws. It could pick them only "
            "through the other players: by making one up, or by changing their nonces or their order."
        )
    else:
        yield "Every draw follows from the commitment and the nonces in this log."
        if _held_to_saved(report):
            yield "To show that your own nonce had a part in them, give both --commitment and --nonce."
    if "tops" in report.checked:
        yield "Every rejected rack was unbalanced or had no move, and every top was the best move."


def _unchanged(report: Report, choices: str) -> Iterator[str]:
    if not _held_to_saved(report):
        yield _UNSAVED
    elif report.saved_version is None:
        yield f"Without --head, {choices} replaced by other legal {choices} cannot be caught."
    elif report.saved_version < report.events:
        yield (
            f"Events 1 to {report.saved_version} are as they were when you saved the hash. "
            f"Later {choices} could have been replaced by other legal {choices}."
        )
    else:
        yield "Every event is as it was when you saved the hash."
    yield "No audit can show that the operator did not look at the tiles, or tell a player about them."


def _headline(outcome: Outcome) -> str:
    is_partial = outcome.report is not None and outcome.report.verdict == "incomplete"
    return _CONSISTENT if is_partial and outcome.status == 0 else _HEADLINES[outcome.status]


def _held_to_saved(report: Report) -> bool:
    return any(check.startswith("saved_") for check in report.checked)


def _place(fault: Fault) -> str:
    places = (("event", fault.version), ("line", fault.line))
    return ", ".join(f"{name} {number}" for name, number in places if number is not None) or "the end"


def _name(check: Check) -> str:
    return check.replace("_", " ")
