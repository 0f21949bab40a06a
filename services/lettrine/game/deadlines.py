"""When a game needs the server to act, and what it does then."""

from lettrine.game.history import History
from lettrine.rules.commands import Abort, Command

UNFILLED_MS = 7 * 24 * 3600 * 1000
"""A game that waits this long for its next player is aborted."""


def deadline_of(history: History) -> int | None:
    return history.at + UNFILLED_MS if history.game.status == "waiting" else None


def overdue(history: History, now: int) -> Command | None:
    deadline = deadline_of(history)
    return Abort(None, "expired") if deadline is not None and deadline <= now else None
